//! Searches that outlive a process, by `--store` and `--shard`.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use crate::process::Folder;
use crate::support::{assert_holds, session};

const NOGO: &str = r#"wins(nogo(".....|.....|....."), Left)"#;

/// The nim values of Cram are from Lemoine and Viennot, *Nimbers are inevitable* (2012).
const CRAM: &str = "grundy(cram(5, 6))";

fn lines_in(folder: &Folder) -> Vec<String> {
    let files = fs::read_dir(folder.file("kept")).unwrap();
    let texts = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    texts.flat_map(|text| Vec::from_iter(text.lines().skip(1).map(str::to_owned))).collect()
}

fn stored(folder: &Folder, script: &str) -> String {
    let run = folder.run(&["--store", "kept", "--threads", "1", "-e", script]);
    assert_eq!(run.status, 0, "{run:?}");
    run.output
}

#[test]
fn a_second_run_adds_nothing() {
    for script in [NOGO, CRAM] {
        let folder = Folder::with(&[]);
        let unbroken = folder.run(&["-e", script]).output;
        assert_eq!(stored(&folder, script), unbroken);
        let lines = lines_in(&folder).len();
        assert!(lines > 2, "{script} kept {lines} positions");
        assert_eq!(stored(&folder, script), unbroken);
        assert!(lines_in(&folder).len() <= lines + 1);
    }
}

#[test]
fn a_search_that_is_killed_at_random_gives_the_answer_of_an_unbroken_one() {
    let mut random = fastrand::Rng::with_seed(7);
    for script in [NOGO, CRAM] {
        let folder = Folder::with(&[]);
        for _ in 0..5 {
            let mut child = folder.command(&["--store", "kept", "-e", script]).spawn().unwrap();
            sleep(Duration::from_millis(random.u64(20..150)));
            child.kill().unwrap();
            child.wait().unwrap();
        }
        assert_eq!(stored(&folder, script), folder.run(&["-e", script]).output);
    }
}

#[test]
fn a_line_that_is_torn_or_changed_is_not_believed() {
    let folder = Folder::with(&[]);
    assert_eq!(stored(&folder, CRAM), "2\n");
    for file in fs::read_dir(folder.file("kept")).unwrap() {
        let path = file.unwrap().path();
        let text = fs::read_to_string(&path).unwrap().replace("false", "true");
        fs::write(path, &text[..text.len() - 5]).unwrap();
    }
    assert_eq!(stored(&folder, CRAM), "2\n");
}

#[test]
fn a_rule_that_has_changed_does_not_get_the_old_answers() {
    let script = |pattern: &str| {
        format!(
            r#"rule game(b) = impartial([game(c) for c in rewrites(b, "{pattern}", "{}", "es")])
            grundy(game(grid(["......"] * 5)))"#,
            "#".repeat(pattern.len())
        )
    };
    let folder = Folder::with(&[]);
    assert_eq!(stored(&folder, &script("..")), "2\n");
    assert!(!lines_in(&folder).is_empty());
    assert_eq!(stored(&folder, &script("...")), folder.run(&["-e", &script("...")]).output);
}

#[test]
fn shards_leave_their_answers_for_a_plain_run() {
    for (script, answer) in
        [("grundy(cram(5, 7))", "1\n"), (r#"wins(nogo("....|....|....|...."), Left)"#, "false\n")]
    {
        let folder = Folder::with(&[]);
        let run = folder.run(&["--store", "kept", "--shard", "1/16", "-e", script]);
        assert_eq!((run.status, run.output.as_str()), (0, ""), "{run:?}");
        assert!(!lines_in(&folder).is_empty());
        assert_eq!(stored(&folder, script), answer);
    }
}

/// The shards go through several nimbers here, and many moves leave two large parts.
#[test]
fn shards_of_a_larger_nim_value_agree_with_an_unbroken_search() {
    let (script, folder) = ("grundy(cram(3, 14))", Folder::with(&[]));
    for shard in ["1/3", "2/3", "3/3"] {
        let run = folder.run(&["--store", "kept", "--shard", shard, "-e", script]);
        assert_eq!(run.status, 0, "{run:?}");
        assert!(!lines_in(&folder).is_empty());
    }
    assert_eq!(stored(&folder, script), folder.run(&["-e", script]).output);
}

#[test]
fn a_store_of_version_1_is_read_and_a_later_one_is_refused() {
    // Cram 7×7 takes hours, so the answer can only come from the file.
    let fixture = include_str!("../fixtures/version-1.positions");
    let folder = Folder::with(&[("kept/a.positions", fixture)]);
    assert_eq!(stored(&folder, "grundy(cram(7, 7))"), "1\n");
    let later = Folder::with(&[("kept/a.positions", "cgt positions, version 2\n")]);
    let run = later.run(&["--store", "kept", "-e", CRAM]);
    assert!(run.status == 2 && run.errors.contains("version 2"), "{run:?}");
}

#[test]
fn a_mirror_strategy_needs_no_search() {
    assert_holds(&mut session(), "[grundy(cram(8, 10)), grundy(cram(20, 30))] == [0, 0]");
}
