//! Beliefs on the command line: results, traces, logs and `localize`.

use crate::folder::{Folder, json_lines};

fn logged() -> Folder {
    let folder = Folder::new();
    folder.prints("sim --size 2 --half 20 --home emotional --log log --log-robot home:2");
    folder
}

fn rows(csv: &str) -> Vec<Vec<f32>> {
    csv.lines().skip(1).map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

#[test]
fn results_and_traces_hold_beliefs_for_a_bot_that_keeps_them() {
    let folder = Folder::new();
    let flags = "--size 2 --half 10 --home emotional --away chaser --localizer particles --json --trace trace.jsonl";
    let errors = &json_lines(&folder.prints(&format!("sim {flags}")))[0]["errors"];
    let frames = json_lines(&folder.read("trace.jsonl"));
    let robots =
        frames.iter().filter(|frame| frame["state"] == "playing").flat_map(|frame| frame["robots"].as_array().unwrap());
    let (home, away): (Vec<_>, Vec<_>) = robots.partition(|robot| robot["team"] == "home");
    assert!(errors[1].is_null() && away.iter().all(|robot| robot["belief"].is_null()));
    assert!(away.iter().all(|robot| robot.get("tactics").is_none()));
    let home: Vec<_> =
        home.into_iter().filter(|robot| robot["upright"] == true && robot["penalized"] == false).collect();
    let gaps = home.iter().map(|robot| {
        let [x, y] = [0, 1]
            .map(|axis| robot["belief"]["pose"][axis].as_f64().unwrap() - robot["position"][axis].as_f64().unwrap());
        x.hypot(y)
    });
    let mean = gaps.sum::<f64>() / home.len() as f64;
    assert!(
        (0.005..0.2).contains(&mean) && (mean - errors[0]["pose_error_m"].as_f64().unwrap()).abs() < 0.01,
        "{mean} {errors}"
    );
}

#[test]
fn a_log_from_a_match_is_localized_ten_times_a_second_without_its_truth() {
    let folder = logged();
    let table = folder.prints("localize log --compare");
    let truth = rows(&folder.read("log/truth.csv"));
    std::fs::remove_file(folder.path("log/truth.csv")).unwrap();
    folder.refuses("localize log --compare", &["truth.csv"]);
    for localizer in ["tpdl", "particles"] {
        let out = folder.prints(&format!("localize log --localizer {localizer}"));
        let fixes = rows(&out);
        assert!(out.starts_with("t,x,y,heading\n") && fixes.len() > 400);
        assert!(fixes.is_sorted_by(|before, now| (now[0] - before[0] - 0.1).abs() < 1e-3));
        let error = |fix: &Vec<f32>| {
            let real = truth.iter().find(|real| real[0] >= fix[0]).unwrap();
            (real[1] - fix[1]).hypot(real[2] - fix[2])
        };
        let errors: Vec<_> = fixes[fixes.len() / 4..].iter().map(error).collect();
        assert!(errors.iter().filter(|&&error| error < 0.25).count() > errors.len() * 3 / 4, "{localizer}");
        let mean = errors.iter().sum::<f32>() / errors.len() as f32;
        let row = table.lines().find(|line| line.starts_with(localizer)).unwrap();
        let printed: f32 = row.split_whitespace().nth(1).unwrap().parse().unwrap();
        assert!((printed / mean - 1.0).abs() < 0.15, "{mean} against {table}");
    }
}

#[test]
fn a_log_as_a_spreadsheet_saves_it_gives_the_same_poses() {
    let folder = logged();
    let clean = folder.prints("localize log");
    for name in ["log/landmarks.csv", "log/odometry.csv", "log/sightings.csv"] {
        let body = folder.read(name).to_uppercase().replace(',', "; ").replace('.', ",").replace('\n', "\r\n\r\n");
        folder.write(name, &format!("\u{feff}Run 6;;\r\n{body};;\r\n"));
    }
    assert!(folder.prints("localize log") == clean);
}

#[test]
fn a_bad_log_or_flag_is_refused_with_its_place_and_what_is_allowed() {
    let folder = logged();
    folder.refuses("sim --half 1 --log log", &["--log", "new folder"]);
    folder.refuses("sim --log other --log-robot home:9", &["--log-robot", "away:4"]);
    folder.refuses("sim --localizer kalman", &["kalman", "particles", "tpdl"]);
    folder.refuses("sim --set home.radio.loss=2", &["home.radio.loss", "0", "1"]);
    folder.refuses("localize log --localizer kalman", &["--localizer", "particles", "tpdl"]);
    folder.refuses("localize nowhere", &["nowhere", "landmarks.csv"]);
    for (text, words) in [
        ("t,id,range,bearing\n1,0,2,0\n\n2,0,NaN,0\n", ["line 4", "`range`"]),
        ("t,id,range,bearing\n# a note, in passing\n#N/A,0,2,0\n", ["line 3", "`t`"]),
        ("t,id,range,bearing\n1,0,2,45\n", ["line 2", "radians"]),
        ("t,id,range,bearing\n1,0,2\n", ["line 2", "`bearing`"]),
        ("t,id,distance,bearing\n1,0,2,0\n", ["header", "t,id,range,bearing"]),
        ("t,id,range,bearing\n9000,0,2,0\n", ["odometry.csv", "one clock"]),
    ] {
        folder.write("log/sightings.csv", text);
        folder.refuses("localize log", &["sightings.csv", words[0], words[1]]);
    }
}
