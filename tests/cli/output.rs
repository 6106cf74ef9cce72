use crate::{Folder, Run};

#[test]
fn moves_on_standard_output_send_the_summary_to_standard_error() {
    let run = Folder::new().run("solve maze.txt --moves -");
    assert_eq!((run.code, run.stdout.as_str()), (0, "SEESSS\n"));
    assert!(run.stderr.starts_with("Found"), "{}", run.stderr);
}

#[test]
fn an_old_file_stays_unless_there_is_a_path() {
    let folder = Folder::new().with("path", "an old and longer text");
    folder.run("solve maze.txt --moves path --start 0,0").says(1, "No path");
    assert_eq!(folder.text("path"), "an old and longer text");
    folder.run("solve maze.txt --moves path").says(0, "Found");
    assert_eq!((folder.text("path").as_str(), folder.file_count()), ("SEESSS\n", 2));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for (flags, code) in [("--moves -", 0), ("--json", 0), ("--start 0,0", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let folder = Folder::new();
        let mut command = folder.command(&format!("solve maze.txt {flags}"));
        let run = Run::from(command.stdout(writer).output().unwrap());
        assert_eq!((run.code, run.stderr.as_str()), (code, ""), "{flags}");
    }
}

#[test]
fn a_closed_pipe_costs_no_other_output_and_no_exit_code() {
    let folder = Folder::new();
    for (flags, code) in [("--moves path", 0), ("--start 0,0", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(&format!("solve maze.txt --draw - {flags}"));
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!((status.code(), folder.text("path").as_str()), (Some(code), "SEESSS\n"));
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::process::Command;

    use crate::Folder;

    #[test]
    fn permissions_are_those_of_the_old_file_or_of_any_new_one() {
        let folder = Folder::new().with("old", "");
        let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
        fs::set_permissions(folder.path("old"), Permissions::from_mode(0o640)).unwrap();
        folder.run("solve maze.txt --moves old").says(0, "Found");
        folder.run("solve maze.txt --moves new").says(0, "Found");
        assert_eq!((mode("old"), mode("new")), (0o640, mode("maze.txt")));
    }

    #[test]
    fn a_link_is_written_through() {
        let folder = Folder::new().with("real", "");
        symlink("real", folder.path("link")).unwrap();
        folder.run("solve maze.txt --moves link").says(0, "Found");
        assert_eq!(folder.text("real"), "SEESSS\n");
    }

    #[test]
    fn a_dangling_link_is_written_through() {
        let folder = Folder::new();
        fs::create_dir(folder.path("sub")).unwrap();
        symlink("sub/next", folder.path("link")).unwrap();
        symlink("real", folder.path("sub/next")).unwrap();
        folder.run("solve maze.txt --moves link --path sub/real").says(2, "the same file");
        folder.run("solve maze.txt --moves link").says(0, "Found");
        assert_eq!(folder.text("sub/real"), "SEESSS\n");
        assert!(folder.path("link").is_symlink() && folder.path("sub/next").is_symlink());
    }

    #[test]
    fn a_link_that_leads_nowhere_is_refused_and_kept() {
        let folder = Folder::new();
        for (link, target) in [("loop", "loop"), ("lost", "no/folder")] {
            symlink(target, folder.path(link)).unwrap();
            folder.run(&format!("solve maze.txt --moves {link}")).says(2, "cannot write");
            assert!(folder.path(link).is_symlink());
        }
    }

    #[test]
    fn a_named_pipe_is_written_directly() {
        let folder = Folder::new();
        let pipe = folder.path("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
        folder.run("solve maze.txt --moves pipe").says(0, "Found");
        assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
        assert_eq!(reader.join().unwrap(), "SEESSS\n");
    }
}
