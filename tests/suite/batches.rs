//! Tournaments, reports and profiles, through the real binary.

use std::process::Stdio;
use std::time::{Duration, Instant};

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_robosoccer::core::BodyTier;
use bevy_robosoccer::prelude::*;
use serde_json::json;

use crate::folder::{Folder, json_lines};

const QUICK: &str = "--bodies rigid --size 1 --half 0.1";
/// Home scores at once, whoever plays.
const OPEN_GOAL: &str = "half = 1\nbodies = 'rigid'\n[start]\nball = { position = [2, 0, 0], velocity = [1.5, 0, 0] }
    last_touch = 'home'\nrobots = [{ team = 'away', number = 1, pose = [0, 1, 3] }]";

fn results(goals: &[(u64, [u32; 2])]) -> String {
    goals.iter().map(|(seed, goals)| format!("{}\n", json!({"seed": seed, "goals": goals}))).collect()
}

#[test]
fn a_report_of_several_runs_says_what_one_run_does() {
    let folder = Folder::new();
    let flags = "sim --bodies rigid --size 1 --half 20 --away chaser";
    let whole = folder.prints(&format!("{flags} --seed 3 --matches 6"));
    folder.write("a.jsonl", &folder.prints(&format!("{flags} --seed 3 --matches 4 --json")));
    // A default that is spelt out is the same setting.
    folder.prints(&format!("{flags} --seed 6 --matches 3 --set tick=0.016 --results b.jsonl"));
    let report = folder.prints("report b.jsonl a.jsonl");
    let totals: Vec<_> = whole.lines().skip(6).take(3).collect();
    assert_eq!(
        report,
        format!("6 matches, on seeds from 3 to 8\n{}\nrepeats, each counted once: 1\n", totals.join("\n"))
    );
}

#[test]
fn a_report_gives_students_interval_and_names_missing_seeds() {
    let folder = Folder::new();
    folder.write("old.jsonl", &results(&[(2, [1, 0]), (3, [3, 1]), (5, [0, 0]), (9, [5, 0])]));
    let report = folder.prints("report old.jsonl --seed 0 --matches 12");
    // The leads have a standard deviation of 2.160, and t is 3.182 at three degrees of freedom.
    assert!(report.contains("won 3, drew 1, lost 0, scored 9") && report.contains("2.00 ± 3.44"), "{report}");
    assert!(report.ends_with("missing seeds: 0-1, 4, 6-8, 10-11\n"), "{report}");
    assert!(folder.prints("report old.jsonl").ends_with("missing seeds: 4, 6-8\n"));
}

#[test]
fn a_report_refuses_unlike_matches_and_names_the_difference() {
    let folder = Folder::new();
    folder.prints("assets data");
    folder.edit("data/leagues/four-legged.toml", "rolling_deceleration", "0.4");
    folder.prints(&format!("sim {QUICK} --results first.jsonl"));
    for (flags, words) in [
        ("--away chaser", &["settings.away.bot", "\"chaser\"", "\"emotional\""][..]),
        ("--set home.noise.range=0.2", &["settings.home.noise.range", "0.2", "0.1"]),
        ("--assets data", &["data: is"]),
    ] {
        folder.write("other.jsonl", &folder.prints(&format!("sim {QUICK} --seed 1 --json {flags}")));
        folder.refuses(
            "report first.jsonl other.jsonl",
            &[&["other.jsonl: line 1", "first.jsonl: line 1"], words].concat(),
        );
    }
    folder.write("old.jsonl", &results(&[(1, [0, 0])]));
    folder.refuses("report first.jsonl old.jsonl", &["old.jsonl", "not given"]);
}

#[test]
fn a_report_reads_files_as_shells_and_kills_leave_them() {
    let folder = Folder::new();
    let clean = results(&[(0, [1, 0]), (1, [0, 2])]);
    folder.write("clean.jsonl", &clean);
    let expected = folder.prints("report clean.jsonl");
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n\r\n"),
        clean.trim().into(),
        format!("{clean}{{\"seed\":2,\"go"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        std::fs::write(folder.path("saved.jsonl"), bytes).unwrap();
        assert_eq!(folder.prints("report saved.jsonl"), expected);
    }
    for (text, words) in [
        (format!("{clean}seed 2: home 1 - 0 away\n"), &["line 3", "--json"][..]),
        ("{\n}".into(), &["line 1"]),
        (r#"{"seed":1,"goals":[0,0],"version":2}"#.into(), &["version 1, not 2"]),
        (String::new(), &["no result"]),
        (" ".repeat(2 << 20), &["1 MiB"]),
    ] {
        folder.write("bad.jsonl", &text);
        folder.refuses("report bad.jsonl", &[&["bad.jsonl"], words].concat());
    }
}

#[test]
fn a_run_goes_on_in_a_file_whose_last_line_was_cut_off() {
    let folder = Folder::new();
    folder.write("kept.jsonl", "{\"seed\":0,\"go");
    folder.prints(&format!("sim {QUICK} --matches 2 --results kept.jsonl"));
    let [report, warnings] = folder.run("report kept.jsonl", 0);
    assert!(report.starts_with("2 matches") && warnings.contains("line 1: was cut off"), "{report}{warnings}");
}

#[test]
fn a_recording_never_takes_the_place_of_the_results() {
    let (folder, kept) = (Folder::new(), results(&[(0, [1, 0])]));
    folder.write("kept.jsonl", &kept);
    folder.write("near/other.txt", "");
    for flag in ["--trace", "--replay"] {
        for [results, recording] in [["kept.jsonl", "near/../kept.jsonl"], ["new.jsonl", "./new.jsonl"]] {
            folder.refuses(&format!("sim {QUICK} --results {results} {flag} {recording}"), &[flag, "file of its own"]);
        }
    }
    for flags in ["--trace both --replay ./both", "--replay /dev/stdout", "--trace kept.jsonl", "--replay kept.jsonl"] {
        folder.refuses(&format!("sim {QUICK} {flags}"), &["file of its own"]);
    }
    assert_eq!(folder.read("kept.jsonl"), kept);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("later.jsonl", folder.path("link.jsonl")).unwrap();
        folder.refuses(&format!("sim {QUICK} --results later.jsonl --trace link.jsonl"), &["file of its own"]);
    }
}

#[test]
fn a_run_that_is_killed_leaves_whole_results() {
    let folder = Folder::new();
    let mut command = folder.command(&format!("sim {QUICK} --matches 1000000 --jobs 3 --results kept.jsonl"));
    let (mut child, began) = (command.stdout(Stdio::null()).spawn().unwrap(), Instant::now());
    let count = || std::fs::read_to_string(folder.path("kept.jsonl")).map_or(0, |text| text.lines().count());
    while count() < 5 && began.elapsed() < Duration::from_secs(120) {
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(count() >= 5 && folder.prints("report kept.jsonl").contains("drew"));
}

#[test]
fn a_result_is_saved_while_an_earlier_match_is_still_running() {
    let setup =
        |half| Match::new(MatchSettings { bodies: BodyTier::Rigid, half: Some(half), ..Default::default() }).unwrap();
    let batch = Batch::of_each(vec![setup(86_400.0), setup(0.1)], 1, 2).unwrap();
    let stopped =
        batch.run_saving(simulating, |setup, _| Err(InputError::at("", setup)), |_, _| panic!("it is out of order"));
    assert_eq!(stopped.unwrap_err().problem, "1");
}

fn simulating() -> App {
    let mut app = App::new();
    app.add_plugins(SimulationPlugins);
    app
}

#[test]
#[should_panic = "a bot's fault"]
fn a_panic_in_one_match_ends_the_batch() {
    let setup = Match::new(MatchSettings { size: Some(1), half: Some(0.1), ..Default::default() }).unwrap();
    let faulty = || {
        let mut app = simulating();
        app.add_systems(Tick, |setup: Single<&Match>| assert!(setup.settings.seed != 1, "a bot's fault"));
        app
    };
    Batch::new(setup, Batch::MAX_MATCHES, 2).unwrap().run(faulty, |_| Ok::<_, InputError>(())).unwrap();
}

#[test]
fn a_tournament_plays_every_pair_both_ways_round() {
    let folder = Folder::new();
    folder.write("match.toml", OPEN_GOAL);
    let lines = json_lines(
        &folder.prints("tournament idle Chaser reckless+hard --match match.toml --matches 2 --json --csv table.csv"),
    );
    let fixtures = lines.iter().map(|line| {
        let [home, away] = ["home", "away"].map(|team| &line["settings"][team]["bot"].as_str().unwrap()[..1]);
        format!("{}{home}{away}", line["seed"])
    });
    assert_eq!(fixtures.collect::<Vec<_>>().join(" "), "0ic 0ci 0ie 0ei 0ce 0ec 1ic 1ci 1ie 1ei 1ce 1ec");
    let last = &lines[11]["settings"];
    assert_eq!(
        json!([last["home"]["personality"], last["home"]["difficulty"], last["away"]["difficulty"]]),
        json!(["reckless", "hard", "normal"])
    );
    let table = folder.read("table.csv");
    assert!(
        table.starts_with("entrant,played,won,drawn,lost,scored,conceded,points,points_a_match,points_a_match_low,"),
        "{table}"
    );
    assert!(table.contains("\nChaser,8,4,0,4,4,4,12,1.5000,1.5000,1.5000,0.0000,"), "{table}");
}

#[test]
fn a_tournament_puts_the_best_first_and_compares_entrants_seed_by_seed() {
    let folder = Folder::new();
    let flags = "--bodies rigid --size 1 --half 40 --matches 3";
    let table = folder.prints(&format!("tournament idle emotional --against idle {flags}"));
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[1][..5], ["emotional", "6", "6", "0", "0"], "{table}");
    assert_eq!([&rows[1][14..], &rows[2][..5]], [&["2.00", "±", "0.00"][..], &["idle", "6", "0", "6", "0"]], "{table}");
}

#[test]
fn the_manuals_late_start_has_each_entrant_a_goal_up_and_a_goal_down() {
    let folder = Folder::new();
    folder.write("late.toml", include_str!("../../examples/late.toml"));
    let table =
        folder.prints("tournament idle --against idle --match late.toml --matches 1 --set start.remaining=1 --csv -");
    assert!(table.contains("\nidle,2,1,0,1,1,1,3,"), "{table}");
}

#[test]
fn a_personality_file_enters_under_a_name_that_stays_text() {
    let folder = Folder::new();
    folder.prints("assets data");
    let fixed = format!("fixed_fear = 0.9\n{}", folder.read("data/personalities/balanced.toml"));
    folder.write("=1+1.toml", &fixed);
    let table = folder.prints(&format!("tournament balanced =1+1.toml {QUICK} --matches 1 --csv -"));
    assert!(table.contains("\n'=1+1.toml,2,0,2,0,0,0,2,1.0000,,,"), "{table}");

    folder.write("data/personalities/fixed.toml", &fixed);
    let trace = folder.prints("sim --assets data --set home.personality=fixed --bodies rigid --half 5 --trace -");
    let fears =
        |robot: usize| json_lines(&trace)[20..].iter().all(|frame| frame["robots"][robot]["tactics"]["fear"] == 0.9);
    assert_eq!([fears(1), fears(5)], [true, false]);
}

#[test]
fn a_bad_tournament_is_refused_before_any_match() {
    let folder = Folder::new();
    folder.write("timid.toml", "daring = 7");
    for (arguments, words) in [
        ("idle", &["entrants", "from 2 to 32"][..]),
        ("idle messi", &["messi", "`chaser`", "`reckless`", "`hard`", "FILE.toml"]),
        ("idle IDLE", &["named twice"]),
        ("idle easy+hard", &["easy+hard", "difficulty", "twice"]),
        ("idle timid.toml", &["timid.toml", "daring"]),
        ("idle nowhere.toml", &["nowhere.toml", "can't be read"]),
        ("idle noise.range=7", &["noise.range=7", "from 0 to 1"]),
        ("idle chaser --home idle", &["--home"]),
        ("idle chaser --csv timid.toml", &["--csv", ".toml"]),
        ("idle chaser --csv kept.jsonl", &["--csv", ".jsonl"]),
        ("idle chaser --set start.score=[1,0]", &["start.robots"]),
        ("idle chaser --results timid.toml", &["--results", ".jsonl"]),
        ("idle chaser --csv nowhere/table.csv", &["nowhere/table.csv", "can't be written"]),
        ("idle chaser --csv - --json", &["--csv", "--json"]),
    ] {
        folder.refuses(&format!("tournament --half 86400 {arguments}"), words);
    }
    assert_eq!(folder.read("timid.toml"), "daring = 7");
}

#[test]
fn a_profile_shares_out_all_of_the_time_and_leaves_the_match_as_it_was() {
    let folder = Folder::new();
    let flags = "sim --size 2 --half 3 --trace -";
    let [trace, profile] = folder.run(&format!("{flags} --profile"), 0);
    assert!(trace == folder.prints(flags));
    let share = |line: &str| line.split_once('%')?.0.rsplit(' ').next()?.parse::<f32>().ok();
    let shares: Vec<_> = profile.lines().filter_map(share).collect();
    assert!(shares.len() == 13 && (shares[..12].iter().sum::<f32>() - 100.0).abs() < 1.0, "{profile}");
    assert!(profile.contains("\nphysics "), "{profile}");
}
