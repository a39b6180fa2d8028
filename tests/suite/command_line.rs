//! The real binary, as people and outside tools run it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::folder::{Folder, json_lines};

/// A ball that rolls into an empty goal at once.
const OPEN_GOAL: &str = r#"
half = 1
[start]
ball = { position = [2.0, 0.0, 0.042], velocity = [1.5, 0.0, 0.0] }
last_touch = "home"
robots = [{ team = "away", number = 1, pose = [0.0, 1.0, 3.1] }]
"#;

fn events<'a>(frames: &'a [Value], kind: &str) -> Vec<&'a Value> {
    frames
        .iter()
        .filter_map(|frame| frame["events"].as_array())
        .flatten()
        .filter(|event| event["kind"] == kind)
        .collect()
}

#[test]
fn the_seed_decides_the_trace_byte_for_byte() {
    let folder = Folder::new();
    let [first, again, other] = ["--seed 7 --jobs 1", "--seed 7 --jobs 3", "--seed 8"].map(|flags| {
        folder.prints(&format!("sim --size 2 --half 8 --trace trace.jsonl {flags}"));
        folder.read("trace.jsonl")
    });
    assert!(first == again);
    let [first, other] = [first, other].map(|trace| json_lines(&trace));
    assert!(first[1..] != other[1..]);
    let places = |frame: &Value| frame["robots"][1]["position"][0].as_f64().unwrap();
    let playing: Vec<_> =
        first.iter().filter(|frame| frame["state"] == "playing" && frame["half"] == 1).map(places).collect();
    assert!(playing.iter().any(|x| (x - playing[0]).abs() > 0.05), "nobody walked");
}

#[test]
fn a_trace_has_the_promised_shape_at_any_tick() {
    let folder = Folder::new();
    folder.write("match.toml", OPEN_GOAL);
    for tick in [0.001, 0.007, 0.008, 0.01] {
        let results = json_lines(
            &folder
                .prints(&format!("sim match.toml --away chaser --seed 7 --set tick={tick} --json --trace trace.jsonl")),
        );
        let lines = json_lines(&folder.read("trace.jsonl"));
        let (header, frames, last) = (&lines[0], &lines[1..], &lines[lines.len() - 1]);
        let pitch = json!({"length": 5.4, "width": 3.6, "goal_width": 0.8, "goal_height": 0.3});
        assert_eq!(
            header,
            &json!({"format": "robosoccer-trace", "version": 1, "seed": 7, "league": "four-legged", "pitch": pitch, "ball_radius": 0.042})
        );

        let times: Vec<_> = frames.iter().map(|frame| frame["t"].as_f64().unwrap()).collect();
        assert!(times[0] == 0.0 && times.is_sorted_by(|before, now| before < now && now - before <= 0.04));
        assert_eq!([&frames[0]["state"], &frames[0]["ball"]], [&json!("playing"), &json!([2.0, 0.0, 0.042])]);
        let robot = &frames[0]["robots"][0];
        let fields = ["team", "number", "heading", "upright", "penalized"].map(|field| &robot[field]);
        assert_eq!(json!(fields), json!(["away", 1, 3.1, true, false]));
        assert_eq!((robot["position"][1].as_f64(), robot["feet"].as_array().unwrap().len()), (Some(1.0), 4));
        assert_eq!(robot.get("belief"), Some(&Value::Null));

        let goals = events(frames, "goal");
        assert!(goals.len() == 1 && goals[0]["team"] == "home" && goals[0]["ball"][0].as_f64() > Some(2.7));
        assert_eq!(json!([last["state"], last["half"], last["score"]]), json!(["finished", 2, [1, 0]]));
        assert_eq!(json!([results[0]["goals"], results[0]["sim_seconds"]]), json!([last["score"], last["t"]]));
    }
}

#[test]
fn results_come_in_seed_order_and_do_not_depend_on_jobs() {
    let folder = Folder::new();
    let scramble = "half = 1.5\n[start]\nball.position = [2.55, 0, 0]
        robots = [{ team = 'home', number = 2, pose = [2.3, -0.15, 0] }, { team = 'home', number = 3, pose = [2.3, 0.15, 0] }]";
    folder.write("match.toml", scramble);
    let [one, several] = [1, 4].map(|jobs| {
        let results = json_lines(&folder.prints(&format!(
            "sim match.toml --home chaser --away chaser --seed 20 --matches 10 --json --jobs {jobs}"
        )));
        assert!(
            results
                .iter()
                .all(|result| result["wall_seconds"].as_f64() > Some(0.0) && result.get("shootout").is_none())
        );
        results.iter().map(|result| ["seed", "goals", "sim_seconds"].map(|key| result[key].clone())).collect::<Vec<_>>()
    });
    assert_eq!(one, several);
    assert!(one.iter().any(|result| result[1..] != one[0][1..]), "the seeds must differ for this to show anything");
    assert!(one.iter().map(|[seed, ..]| seed.as_u64().unwrap()).eq(20..30));
}

#[test]
fn the_summary_adds_up_the_matches() {
    let folder = Folder::new();
    folder.write("match.toml", OPEN_GOAL);
    let [out, errors] = folder.run("sim match.toml --matches 2 --away idle", 0);
    let expected = [
        "seed 0: home 1 - 0 away",
        "seed 1: home 1 - 0 away",
        "home (emotional): won 2, drew 0, lost 0, scored 2",
        "away (idle): won 0, drew 0, lost 2, scored 0",
    ];
    assert_eq!(out.lines().take(4).collect::<Vec<_>>(), expected);
    assert_eq!(errors, "", "there is no progress bar off a terminal");
}

#[test]
fn a_shoot_out_is_reported_apart_from_the_goals() {
    let folder = Folder::new();
    folder.prints("assets data");
    folder.edit("data/leagues/four-legged.toml", "shootout_kicks", "1");
    folder.edit("data/leagues/four-legged.toml", "sudden_death_rounds", "0");
    folder.edit("data/leagues/four-legged.toml", "shootout_attempt", "20");
    let results =
        json_lines(&folder.prints("sim --assets data --size 2 --half 0.1 --away idle --set shootout=true --json"));
    assert_eq!(results[0]["goals"], json!([0, 0]));
    assert_eq!(results[0]["shootout"][1], 0);
}

#[test]
fn a_bad_flag_is_refused_with_what_is_allowed() {
    let folder = Folder::new();
    for (flags, words) in [
        ("--speed 2", &["--speed"][..]),
        ("--home messi", &["--home", "messi", "`chaser`, `emotional`, `idle`"]),
        ("--league wheeled", &["--league", "`four-legged`", "`humanoid`"]),
        ("--camera sonar", &["--camera", "`geometric`", "`pixels`", "`exact`"]),
        ("--bodies soft", &["--bodies", "`articulated`", "`rigid`"]),
        ("--set tick=0.016", &["--set", "tick", "from 0.001 to 0.01"]),
        ("--size 0", &["--size", "from 1 to 11"]),
        ("--size 300", &["--size", "from 1 to 11"]),
        ("--half -1", &["--half", "from 0.1 to 86400"]),
        ("--half NaN", &["--half", "finite"]),
        ("--half 1,5", &["--half", "a number"]),
        ("--seed -1", &["--seed", "0..="]),
        ("--seed 9223372036854775807 --matches 2", &["seed", "9223372036854775806"]),
        ("--matches 0", &["--matches", "1..="]),
        ("--jobs 0", &["--jobs", "1..=1024"]),
        ("--set half", &["--set", "KEY=VALUE"]),
        ("--set home.nois.range=0", &["--set", "home.nois", "`noise`"]),
        ("--set away.noise.range=2", &["--set", "away.noise.range", "from 0 to 1"]),
        ("--set home.gait=gallop", &["--set", "home.gait", "`trot`"]),
        ("--set start.ball.velocity=[99,0,0]", &["--set", "start.ball.velocity", "from 0 to 10"]),
        ("--trace trace.jsonl --matches 2", &["--trace", "single match"]),
        ("--trace - --json", &["--trace", "--json"]),
        ("--trace match.toml", &["--trace", ".toml"]),
        ("--trace nowhere/trace.jsonl", &["nowhere/trace.jsonl", "can't be written"]),
        ("--trace nowhere/", &["nowhere/", "can't be written"]),
        ("--trace .", &["--trace", "can't be written"]),
        ("--assets nowhere", &["nowhere", "can't be read"]),
        ("nowhere.toml", &["nowhere.toml", "can't be read"]),
    ] {
        // A match of this length would never end, so each is refused before play.
        let half = if flags.contains("--half") { "" } else { "--half 86400" };
        folder.refuses(&format!("sim {half} {flags}"), words);
    }
    folder.refuses("simulate", &["simulate", "`sim`"]);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn a_bad_match_file_is_refused_with_its_name_and_the_key() {
    let folder = Folder::new();
    for (text, words) in [
        ("half = ", &["line 1"][..]),
        ("halve = 60", &["halve", "`half`"]),
        ("half = 'long'", &["half", "a number"]),
        ("home = 'idle'", &["home", "a table"]),
        ("away.bot = 'messi'", &["away.bot", "`idle`"]),
        ("start.ball.position = [nan, 0, 0]", &["start.ball.position[0]", "finite"]),
        (
            "start.robots = [{ team = 'home', number = 1, pose = [3.5, 0, 0] }]",
            &["start.robots[0].pose", "off the carpet", "±3"],
        ),
    ] {
        folder.write("match.toml", text);
        folder.refuses("sim match.toml --home idle", &[&["match.toml"], words].concat());
        folder.refuses("match.toml", &[&["match.toml"], words].concat());
    }
}

#[test]
fn edited_data_files_change_play_and_are_never_overwritten() {
    let folder = Folder::new();
    folder.write("match.toml", OPEN_GOAL);
    folder.prints("assets data");
    let built_in = folder.prints("sim match.toml --trace -");
    assert_eq!(json_lines(&built_in).last().unwrap()["score"], json!([1, 0]));
    let [copied, errors] = folder.run("sim match.toml --assets data --trace -", 0);
    assert!(copied == built_in && !errors.contains("warning"), "{errors}");

    folder.edit("data/leagues/four-legged.toml", "rolling_deceleration", "5");
    fs::remove_file(folder.path("data/robots/ers7.toml")).unwrap();
    assert!(folder.prints("assets data").contains("four-legged.toml: kept"));
    assert!(folder.path("data/robots/ers7.toml").exists());
    assert!(folder.prints("sim match.toml --assets data").contains("home 0 - 0 away"));
}

#[test]
fn physics_that_diverges_gives_no_result_and_spares_the_old_trace() {
    let folder = Folder::new();
    folder.prints("assets data");
    folder.edit("data/robots/ers7.toml", "mass", "0.001");
    folder.edit("data/robots/ers7.toml", "rotor_inertia", "0.00001");
    folder.write("trace.jsonl", "old");
    for flags in ["--trace trace.jsonl", "--matches 100 --json"] {
        folder.refuses(
            &format!("sim --assets data --size 6 --half 60 --seed 3 {flags}"),
            &["data", "diverged", "seed 3"],
        );
    }
    assert_eq!(folder.read("trace.jsonl"), "old");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn a_data_file_that_the_match_does_not_use_is_pointed_out() {
    let folder = Folder::new();
    folder.write("match.toml", OPEN_GOAL);
    folder.prints("assets data");
    fs::rename(folder.path("data/gaits/trot.toml"), folder.path("data/gaits/trott.toml")).unwrap();
    fs::rename(folder.path("data/robots/ers7.toml"), folder.path("data/robots/ers7.toml.txt")).unwrap();
    let [_, errors] = folder.run("sim match.toml --assets data", 0);
    assert!(errors.contains("trott.toml") && errors.contains("ers7.toml.txt"), "{errors}");
    let [_, errors] = folder.run("sim match.toml --assets data --set away.gait=trott", 0);
    assert!(!errors.contains("trott.toml"), "{errors}");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_and_prints_the_result() {
    let folder = Folder::new();
    folder.write("match.toml", OPEN_GOAL);
    let [out, errors] = folder.run("match.toml --watch --seed 4", 0);
    assert!(errors.contains("no display") && out.starts_with("seed 4: home 1 - 0 away"), "{errors}{out}");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for arguments in ["sim --size 1 --half 0.1 --matches 1000000 --json", "sim --half 86400 --trace -"] {
        let folder = Folder::new();
        let mut child = folder.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let first_line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(first_line.contains("\"seed\":0") && output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_trace_is_an_ordinary_file_and_leaves_links_and_devices_in_place() {
    use std::os::unix::fs::{FileTypeExt, symlink};
    let folder = Folder::new();
    folder.write("match.toml", OPEN_GOAL);
    folder.prints("sim match.toml --trace trace.jsonl");
    let permissions = |name| fs::metadata(folder.path(name)).unwrap().permissions();
    assert_eq!(permissions("trace.jsonl"), permissions("match.toml"));

    symlink("trace.jsonl", folder.path("latest")).unwrap();
    folder.prints("sim match.toml --seed 9 --trace latest");
    assert!(folder.path("latest").is_symlink() && folder.read("trace.jsonl").contains("\"seed\":9"));

    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    let mut child = folder.command("sim match.toml --seed 9 --trace pipe").stdout(Stdio::null()).spawn().unwrap();
    assert!(folder.read("pipe") == folder.read("trace.jsonl") && child.wait().unwrap().success());
    assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 4);
}

#[test]
fn likely_slips_are_understood_or_named() {
    let folder = Folder::new();
    folder.prints("sim --half 0.1 --size 1 --set rules.pushing=False");
    let [_, warnings] = folder.run("sim --half 0.1 --set start.ball.velocity=[1,0,0]", 0);
    assert!(warnings.contains("start.robots"), "{warnings}");
    folder.refuses("sim --trace truth.csv", &["--trace", ".csv"]);

    folder.prints("assets edited");
    let kick = folder.read("edited/motions/ers7/kick.toml");
    folder.write("edited/motions/ers7/kick.toml", &kick.replacen("front = [", "front = [-170, 0, 0] # ", 1));
    folder.refuses("sim --assets edited", &["kick.toml", "frames[0].front[0]"]);
    folder.write("edited/motions/ers7/kick.toml", &kick);
    folder.write("edited/robots/big.toml", &folder.read("edited/robots/ers7.toml"));
    let league = folder.read("edited/leagues/four-legged.toml");
    folder.write("edited/leagues/four-legged.toml", &league.replace("\"ers7\"", "\"big\""));
    folder.refuses("sim --assets edited", &["motions/big", "copy of motions/ers7"]);
}
