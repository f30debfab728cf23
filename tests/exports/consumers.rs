//! Each format, opened by a program that people really open it with and compared with the PNG frames.

use std::process::Command;

use serde_json::{Value, json};

use crate::{Desk, names, recorded};

const AWKWARD: [&str; 4] = ["<b>&\"", "</script>", "=1+1", "50%_$"];
const FRAME_BYTES: usize = 1920 * 1080 * 3;

/// A run through landmarks whose names look like markup.
fn awkward() -> Desk {
    let desk = Desk::new();
    let nodes = AWKWARD.iter().chain(&["חיפה → √2"]).map(|name| json!({"id": name}));
    let edge = |(a, b): (usize, usize)| json!({"source": AWKWARD[a], "target": AWKWARD[b], "weight": 1 + 3 * (b - a - 1)});
    let edges = [(0, 1), (1, 2), (2, 3), (0, 2)].map(edge);
    let graph = json!({"start": AWKWARD[0], "goal": AWKWARD[3]});
    desk.write(
        "map.json",
        json!({"graph": graph, "nodes": Vec::from_iter(nodes), "edges": edges}).to_string(),
    );
    desk.ok("record map.json -o run.trace");
    desk
}

/// A run on a grid so large that it is drawn as planes.
fn large_grid() -> Desk {
    let desk = Desk::new();
    desk.ok("map --grid 400x400 --seed 1 -o map.txt");
    desk.ok("record map.txt --algo ucs --prune early -o run.trace");
    desk
}

/// The standard output of another program, which must succeed.
fn run(desk: &Desk, line: &str) -> Vec<u8> {
    let scripts = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/exports");
    let mut words = line.split_whitespace().map(|word| word.replace("SCRIPTS", scripts));
    let mut command = Command::new(words.next().unwrap());
    let output = command.args(words).current_dir(desk.path("")).output().expect(line);
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success(),
        "{line}\n{complaint}{}",
        String::from_utf8_lossy(&output.stdout)
    );
    assert!(complaint.is_empty() || line.starts_with("soffice"), "{line}\n{complaint}");
    output.stdout
}

fn text(desk: &Desk, line: &str) -> String {
    String::from_utf8(run(desk, line)).unwrap()
}

/// The red, green and blue bytes of all the frames that ffmpeg finds.
fn decoded(desk: &Desk, input: &str) -> Vec<u8> {
    let raw = "-fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -";
    run(desk, &format!("ffmpeg -loglevel error -i {input} {raw}"))
}

/// Fails unless each frame differs by less than `mean` levels on average, and has no square of
/// eight pixels that is far out, as one with a missing or misplaced letter would be.
#[track_caller]
fn assert_alike(theirs: &[u8], ours: &[u8], mean: f64) {
    assert_eq!(theirs.len(), ours.len());
    for (frame, (a, b)) in theirs.chunks(FRAME_BYTES).zip(ours.chunks(FRAME_BYTES)).enumerate() {
        let (mut total, mut squares) = (0, vec![0; 240 * 135]);
        for (i, (&a, &b)) in a.iter().zip(b).enumerate() {
            total += u64::from(a.abs_diff(b));
            squares[i / (1920 * 3 * 8) * 240 + i / (3 * 8) % 240] += i32::from(a) - i32::from(b);
        }
        let (found, worst) =
            (total as f64 / a.len() as f64, squares.iter().map(|it| it.abs() / 192).max());
        assert!(
            found < mean && worst < Some(50),
            "frame {frame}: mean {found}, worst square {worst:?}"
        );
    }
}

/// Renders `output` and the same frames as PNG, and returns the pixels of those.
fn render(desk: &Desk, flags: &str, output: &str) -> Vec<u8> {
    desk.ok(&format!("render run.trace {flags} -o {output}"));
    desk.ok(&format!("render run.trace {flags} -o png/%d.png"));
    decoded(desk, "png/%d.png")
}

fn pages(desk: &Desk, pdf: &str) -> Vec<u8> {
    run(desk, &format!("pdftoppm -scale-to-x 1920 -scale-to-y 1080 -png {pdf} page"));
    decoded(desk, "page-%d.png")
}

#[test]
#[ignore = "needs pngcheck"]
fn pngcheck_passes_every_frame() {
    for desk in [recorded("romania"), large_grid()] {
        desk.ok("render run.trace --frames 20 -o %d.png");
        let files: Vec<_> =
            names(&desk, ".").into_iter().filter(|it| it.ends_with(".png")).collect();
        let report = text(&desk, &format!("pngcheck {}", files.join(" ")));
        assert!(files.len() > 10 && report.matches("OK: ").count() == files.len(), "{report}");
    }
}

#[test]
#[ignore = "needs poppler and ffmpeg"]
fn poppler_draws_the_pdf_like_the_frames_and_finds_its_text() {
    // Poppler resamples a bitmap even at its own size, which blurs a grid's scattered walls.
    for (desk, mean) in [(awkward(), 2.0), (large_grid(), 9.0)] {
        let ours = render(&desk, "--frames 4", "a.pdf");
        assert_alike(&pages(&desk, "a.pdf"), &ours, mean);
    }
    let desk = awkward();
    desk.ok("render run.trace -o a.pdf");
    let words = text(&desk, "pdftotext a.pdf -");
    assert!(
        AWKWARD.iter().chain(&["חיפה", "√", "Search tree"]).all(|name| words.contains(name)),
        "{words}"
    );
    let fonts = text(&desk, "pdffonts a.pdf");
    assert_eq!(fonts.matches("+NotoSans-Bold ").count(), 1, "{fonts}");
    assert!(fonts.lines().skip(2).all(|line| line.contains("yes yes yes")), "{fonts}");
    assert!(text(&desk, "pdfimages -list a.pdf").lines().count() == 2, "the pages hold no bitmaps");
    desk.ok("render run.trace --sheet -o sheet.pdf");
    assert!(text(&desk, "pdfinfo sheet.pdf").contains("(A4)"));
}

#[test]
#[ignore = "needs LibreOffice, python-pptx, poppler and ffmpeg"]
fn libreoffice_and_python_pptx_open_the_deck() {
    let desk = awkward();
    let ours = render(&desk, "", "a.pptx");
    let slides: Vec<Value> =
        serde_json::from_slice(&run(&desk, "/usr/bin/python3 SCRIPTS/deck.py a.pptx")).unwrap();
    assert_eq!(slides.len(), ours.len() / FRAME_BYTES);
    for slide in &slides {
        assert_eq!(slide["notes"], slide["alt"]);
        assert_eq!(
            (&slide["pixels"], &slide["extent"]),
            (&json!([1920, 1080]), &json!([12_192_000, 6_858_000]))
        );
    }
    let result = slides[slides.len() - 1]["notes"].as_str().unwrap();
    assert!(AWKWARD.iter().all(|name| result.contains(name)), "{result}");
    let profile = desk.path("profile");
    run(
        &desk,
        &format!(
            "soffice -env:UserInstallation=file://{} --headless --convert-to pdf a.pptx",
            profile.display()
        ),
    );
    assert_alike(&pages(&desk, "a.pdf"), &ours, 4.0);
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffmpeg_decodes_the_gif_to_the_frames() {
    for (desk, flags) in [(recorded("romania"), ""), (large_grid(), "--frames 10")] {
        let ours = render(&desk, flags, "a.gif");
        assert_alike(&decoded(&desk, "a.gif"), &ours, 0.5);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffmpeg_decodes_the_mp4_to_the_frames_and_holds_the_last() {
    let desk = recorded("romania");
    let mut ours = render(&desk, "--frames 5 --fps 4 --hold 0.5", "a.mp4");
    ours.extend_from_within(ours.len() - FRAME_BYTES..);
    assert_alike(&decoded(&desk, "a.mp4"), &ours, 2.0);
    desk.ok("render run.trace --frames 3 --fps 2 --size 641x361 -o odd.mp4");
    let entries = "stream=codec_name,width,height,pix_fmt,duration";
    let stream =
        text(&desk, &format!("ffprobe -loglevel error -show_entries {entries} -of csv odd.mp4"));
    assert_eq!(stream.trim(), "stream,h264,642,362,yuv420p,4.000000");
}

#[test]
#[ignore = "needs Chromium, Node.js and ffmpeg"]
fn chromium_works_the_player_with_no_error_and_no_request() {
    let desk = awkward();
    desk.ok("render run.trace --smooth 2 --fps 6 -o a.html");
    let result = text(&desk, "node SCRIPTS/player.mjs a.html 9 --tree");
    assert!(AWKWARD.iter().all(|name| result.contains(name)), "{result}");
    desk.ok("render run.trace --step 3 -o a.png");
    assert_alike(&decoded(&desk, "frame.png"), &decoded(&desk, "a.png"), 1.0);
}

#[test]
#[ignore = "needs Chromium, Node.js and ffmpeg"]
fn chromium_plays_300_frames_of_a_large_grid() {
    let desk = large_grid();
    assert!(desk.ok("render run.trace -o a.html").contains("300 HTML frames"));
    assert!(desk.read("a.html").len() < 5_000_000);
    run(&desk, "node SCRIPTS/player.mjs a.html 150");
    desk.ok("render run.trace --part 151/300 -o %d.png");
    assert_alike(&decoded(&desk, "frame.png"), &decoded(&desk, "150.png"), 1.0);
}
