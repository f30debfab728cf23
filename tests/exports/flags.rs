//! The flags that say how frames are written, and the promises about size.

use crate::{names, recorded};

#[test]
fn romania_is_small_as_a_gif_and_as_a_player() {
    let desk = recorded("romania");
    for (name, limit) in [("a.gif", 1_000_000), ("a.html", 300_000), ("a.png", 150_000)] {
        desk.ok(&format!("render run.trace -o {name}"));
        assert!(desk.read(name).len() < limit, "{name}: {}", desk.read(name).len());
    }
}

#[test]
fn patterns_parts_and_in_between_frames_number_the_files() {
    let desk = recorded("town");
    let render = |rest: &str| desk.ok(&format!("render run.trace --steps 1..3 {rest}"));
    assert!(render("-o a/f-%d.png").contains("3 PNG frames in a/f-%d.png"));
    assert_eq!(names(&desk, "a"), ["f-0.png", "f-1.png", "f-2.png"]);
    assert!(render("--smooth 2 --part 2/2 -o b/%03d.png").contains("4 of 7 PNG frames"));
    assert_eq!(names(&desk, "b"), ["003.png", "004.png", "005.png", "006.png"]);
    assert!(desk.read("b/003.png") == desk.read("a/f-1.png"));
    assert!(desk.read("b/004.png") != desk.read("b/005.png"));
    assert!(render("--sheet 2 -o c").contains("2 SVG pages in c/"));
}

#[test]
fn standard_output_gets_the_file_and_nothing_else() {
    let desk = recorded("town");
    for format in ["svg", "png", "pdf", "pptx", "gif", "html"] {
        let render = "render run.trace --step 2 --size 640x360";
        desk.ok(&format!("{render} -o a.{format}"));
        let piped = desk.command(&format!("{render} --format {format} -o -")).output().unwrap();
        assert!(piped.stdout == desk.read(&format!("a.{format}")), "{format}");
    }
}

#[test]
fn flags_that_cannot_apply_are_refused_before_the_trace_is_read() {
    let desk = crate::Desk::new();
    for (flags, complaint) in [
        ("-o a.jpeg", "not one of the formats"),
        ("-o a.gif --fps 0", "--fps cannot be 0"),
        ("-o a.gif --fps 60", "to 50"),
        ("-o a.gif --hold nan", "--hold cannot be NaN"),
        ("-o a.gif --smooth 1000000", "--smooth cannot be"),
        ("-o a.pdf --sheet 0", "--sheet cannot be 0"),
        ("-o a.gif --sheet", "handout.pdf"),
        ("-o a.pdf --part 1/2", "this output is one file"),
        ("-o frames --part 0/2", "K from 1 to N"),
    ] {
        let error = desk.error(&format!("render absent.trace {flags}"));
        assert!(error.contains(complaint), "{flags}: {error}");
    }
    assert!(names(&desk, ".").is_empty());
}

#[cfg(unix)]
#[test]
fn a_missing_or_dying_ffmpeg_is_named_and_the_old_video_stays() {
    use std::os::unix::fs::symlink;

    let desk = recorded("town");
    desk.write("a.mp4", "old");
    let fails = |trace: &str| {
        let mut command = desk.command(&format!("render {trace} -o a.mp4"));
        let output = command.env("PATH", desk.path("")).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8(output.stderr).unwrap()
    };
    let error = fails("absent.trace");
    assert!(error.contains("needs ffmpeg") && error.contains("GIF"), "{error}");
    symlink("/usr/bin/false", desk.path("ffmpeg")).unwrap();
    assert!(fails("run.trace").contains("ffmpeg failed"));
    assert_eq!(desk.text("a.mp4"), "old");
    assert_eq!(names(&desk, "."), ["a.mp4", "ffmpeg", "run.trace"]);
}
