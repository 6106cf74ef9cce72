//! Where results go: standard output, and files that appear whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use tempfile::TempPath;

/// The temporary files being written. Dropping one deletes it.
static UNFINISHED: Mutex<Vec<TempPath>> = Mutex::new(Vec::new());

/// Deletes the unfinished files. No other begins or finishes until the result is dropped.
pub fn abandon_all() -> impl Sized {
    let mut unfinished = UNFINISHED.lock();
    unfinished.clear();
    unfinished
}

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Whether the name stands for standard output.
pub fn is_stdout(name: &Path) -> bool {
    name == Path::new("-") || name == Path::new("/dev/stdout")
}

/// The name's extension, in lower case.
pub fn extension(name: &Path) -> Option<String> {
    name.extension().map(|extension| extension.to_string_lossy().to_lowercase())
}

/// Prints a result. A closed pipe is no error here, so the exit code still tells the result.
pub fn print(text: &str) -> io::Result<()> {
    let mut output = Output::for_result(Path::new("-"))?;
    output.write_all(text.as_bytes()).and_then(|()| output.finish())
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// What an output writes to.
trait Sink: Write {
    /// Waits until all that was written is on the disk.
    fn sync(&self) -> io::Result<()> {
        Ok(())
    }
}

impl Sink for io::Stdout {}

impl Sink for io::Sink {}

impl Sink for File {
    fn sync(&self) -> io::Result<()> {
        use io::ErrorKind::{InvalidInput, Unsupported};
        match self.sync_all() {
            // Some file systems have no such call.
            Err(error) if matches!(error.kind(), InvalidInput | Unsupported) => Ok(()),
            synced => synced,
        }
    }
}

/// An unbuffered output whose errors name it. A regular file is written beside its place, then
/// synced and renamed by [`finish`](Self::finish). Standard output, devices and pipes are written
/// directly.
pub struct Output {
    name: String,
    sink: Box<dyn Sink>,
    /// The temporary file, and the file that it will replace.
    rename: Option<(PathBuf, PathBuf)>,
    /// Whether a closed pipe discards the rest, in place of failing.
    outlives_reader: bool,
    has_lost_reader: bool,
}

impl Output {
    pub fn create(name: &Path) -> io::Result<Self> {
        if is_stdout(name) {
            let sink = Box::new(io::stdout());
            return Ok(Self {
                name: "standard output".into(),
                sink,
                rename: None,
                outlives_reader: false,
                has_lost_reader: false,
            });
        }
        let shown = name.display().to_string();
        let (file, rename) = open(name).map_err(|error| named(&shown, error))?;
        Ok(Self {
            name: shown,
            sink: Box::new(file),
            rename,
            outlives_reader: false,
            has_lost_reader: false,
        })
    }

    /// For part of a search's result. If its reader leaves, the other parts and the exit code stand.
    pub fn for_result(name: &Path) -> io::Result<Self> {
        let mut output = Self::create(name)?;
        output.outlives_reader = true;
        Ok(output)
    }

    /// Whether all that was written has found a reader.
    pub fn is_heard(&mut self) -> io::Result<bool> {
        self.flush().map(|()| !self.has_lost_reader)
    }

    /// Names the output in an error, or gives `discarded` if only its reader has left.
    fn judge<T>(&mut self, result: io::Result<T>, discarded: T) -> io::Result<T> {
        match result {
            Err(error) if self.outlives_reader && is_closed_pipe(&error) => {
                self.has_lost_reader = true;
                Ok(discarded)
            }
            result => result.map_err(|error| named(&self.name, error)),
        }
    }

    /// Fails if the output could not be created, so that a bad name does not waste long work.
    /// It holds nothing open meanwhile: a program that is killed could not clear that away.
    pub fn check(name: &Path) -> io::Result<()> {
        // A pipe's reader would take the trial for the whole output.
        if is_stream(name) { Ok(()) } else { Self::create(name).map(drop) }
    }

    /// Puts the files in their places, once all are on the disk: a crash must not leave an empty
    /// file in place of an old one, and a disk may report only then that it is full.
    pub fn finish_all(mut outputs: Vec<Self>) -> io::Result<()> {
        for output in &mut outputs {
            output.flush()?;
            if output.rename.is_some() {
                output.sink.sync().map_err(|error| named(&output.name, error))?;
            }
        }
        outputs.into_iter().try_for_each(Self::put_in_place)
    }

    /// Puts the file in its place. Without this call, an old file of that name stays as it was.
    pub fn finish(self) -> io::Result<()> {
        Self::finish_all(vec![self])
    }

    fn put_in_place(mut self) -> io::Result<()> {
        let Some((temporary, target)) = self.rename.take() else { return Ok(()) };
        self.sink = Box::new(io::sink());
        let mut unfinished = UNFINISHED.lock();
        let mut ours = unfinished.extract_if(.., |path| **path == *temporary);
        ours.try_for_each(|path| path.persist(&target)).map_err(|e| named(&self.name, e.error))
    }
}

/// Whether the name is a descriptor, a device or a pipe, which a rename would destroy.
fn is_stream(name: &Path) -> bool {
    ["/dev/fd", "/dev/stderr", "/proc"].iter().any(|root| name.starts_with(root))
        || fs::metadata(name).is_ok_and(|old| !old.is_file() && !old.is_dir())
}

/// Where a file of this name is, or would be made: a rename would replace a link, not its file.
pub fn destination(name: &Path) -> io::Result<PathBuf> {
    let mut place = std::path::absolute(name)?;
    loop {
        // A loop of links is another error than this one.
        match fs::canonicalize(&place) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            resolved => return resolved,
        }
        let Ok(next) = fs::read_link(&place) else { return Ok(place) };
        place.pop();
        place.push(next);
    }
}

fn open(name: &Path) -> io::Result<(File, Option<(PathBuf, PathBuf)>)> {
    if is_stream(name) {
        return Ok((File::options().append(true).open(name)?, None));
    }
    let old = fs::metadata(name).ok();
    if old.is_some() {
        // A rename would replace a file that the user may not write.
        File::options().write(true).open(name)?;
    }
    let target = destination(name)?;
    let mut unfinished = UNFINISHED.lock();
    // Made as any new file is, since a temporary file is otherwise private to its owner.
    let (file, temporary) = tempfile::Builder::new()
        .prefix(".mazerace-")
        .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?
        .into_parts();
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    let rename = (temporary.to_path_buf(), target);
    unfinished.push(temporary);
    Ok((file, Some(rename)))
}

pub fn named(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.sink.write(bytes);
        self.judge(written, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.sink.flush();
        self.judge(flushed, ())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Some((temporary, _)) = &self.rename {
            UNFINISHED.lock().retain(|path| **path != **temporary);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Held by each test, since they share the list of unfinished files.
    static ALONE: Mutex<()> = Mutex::new(());

    /// Takes every write, and then finds that it has no room.
    struct FullDisk;

    impl Write for FullDisk {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    impl Sink for FullDisk {
        fn sync(&self) -> io::Result<()> {
            Err(io::ErrorKind::StorageFull.into())
        }
    }

    #[test]
    fn no_file_is_put_in_place_until_all_are_synced() {
        let _alone = ALONE.lock();
        let folder = tempfile::tempdir().unwrap();
        let mut outputs = ["a", "b"].map(|name| Output::create(&folder.path().join(name)).unwrap());
        outputs[1].sink = Box::new(FullDisk);
        let error = Output::finish_all(outputs.into()).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }

    #[test]
    fn an_unfinished_file_is_deleted_by_a_drop_or_by_ctrl_c() {
        let _alone = ALONE.lock();
        let folder = tempfile::tempdir().unwrap();
        let files = || fs::read_dir(&folder).unwrap().count();
        let [dropped, abandoned] = ["a", "b"].map(|name| Output::create(&folder.path().join(name)));
        assert_eq!(files(), 2);
        drop(dropped);
        assert_eq!(files(), 1);
        let blocked = abandon_all();
        assert_eq!(files(), 0);
        drop((blocked, abandoned));
    }
}
