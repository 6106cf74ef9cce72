//! `--vectors`.

use mazerace::Vectors;

use crate::{Folder, open_ground};

#[test]
fn every_search_takes_the_vectors_that_the_processor_has_and_refuses_the_others() {
    let folder = Folder::new().with("queries", "1,0,3,4\n").with("big.pbm", open_ground(999, 999));
    for vectors in Vectors::ALL {
        for (words, answer) in [
            ("solve maze.txt", "6 steps"),
            ("solve big.pbm --memory 512KiB", "1,996 steps"),
            ("reach maze.txt", "Reached 14"),
            ("batch maze.txt queries", "found,6"),
            ("distances maze.txt -o field.npy", "Reached 14"),
            ("demo --size 9x9", "verified"),
            ("study maze.txt --algo race --threads 1 --force -o study", "verified"),
        ] {
            let run = folder.run(&format!("{words} --vectors {vectors}"));
            if vectors.check().is_ok() {
                assert!(run.code == 0 && run.stdout.contains(answer), "{words}: {}", run.stderr);
            } else {
                run.says(2, &format!("this processor lacks {vectors}"));
            }
        }
    }
}
