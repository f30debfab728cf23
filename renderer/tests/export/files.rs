//! Names, folders, and what is left when something goes wrong.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use searchreel_renderer::export::{self, Format, Settings, Target, check_size};
use searchreel_renderer::scene::Size;

use crate::films::restless;
use crate::{contents, write};

fn names(folder: &Path) -> String {
    Vec::from_iter(contents(folder).into_keys()).join(" ")
}

#[test]
fn the_name_says_the_format_and_whether_there_is_room_for_many_frames() {
    let read = |name: &str, format| {
        Target::new(Path::new(name), format).map(|it| (it.format(), it.is_single_frame()))
    };
    for (name, format, expected) in [
        ("frames", None, (Format::Svg, false)),
        ("frames", Some(Format::Png), (Format::Png, false)),
        ("v1.2/", None, (Format::Svg, false)),
        ("a.PNG", None, (Format::Png, true)),
        ("50%_done.svg", None, (Format::Svg, true)),
        ("dir/f-%03d.png", None, (Format::Png, false)),
        ("-", None, (Format::Svg, true)),
        ("-", Some(Format::Gif), (Format::Gif, false)),
        ("a.b.pptx", None, (Format::Pptx, false)),
    ] {
        assert_eq!(read(name, format), Ok(expected), "{name}");
    }
    for (name, format, complaint) in [
        ("a.jpg", None, "a.jpg: \"jpg\" is not one of the formats"),
        ("a.svg", Some(Format::Png), "the name says SVG"),
        ("f-%d.pdf", None, "PDF output is one file"),
        ("frames/", Some(Format::Gif), "GIF output is one file"),
        ("Cargo.toml/", None, "not a folder"),
    ] {
        let error = read(name, format).unwrap_err();
        assert!(error.to_string().contains(complaint) && error.hint().is_some(), "{error}");
    }
}

#[test]
fn rendering_again_removes_our_stale_frames_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write(&restless(0, 5), folder, Settings::default()).unwrap();
    fs::copy(folder.join("frame-0004.svg"), folder.join("frame-4.svg")).unwrap();
    for name in ["notes.txt", "frame-0099.png", "2019.png"] {
        fs::write(folder.join(name), "mine").unwrap();
    }
    write(&restless(0, 2), folder, Settings::default()).unwrap();
    assert_eq!(
        names(folder),
        "2019.png frame-0000.svg frame-0001.svg frame-0099.png frame-4.svg notes.txt"
    );
    let target = Target::new(folder, Some(Format::Png)).unwrap();
    export::write(&restless(0, 1), None, &target, &Settings::default(), &|_, _| {}).unwrap();
    write(&restless(0, 3), &folder.join("%d.png"), Settings::default()).unwrap();
    write(&restless(0, 1), &folder.join("%d.png"), Settings::default()).unwrap();
    assert_eq!(names(folder), "0.png 2019.png frame-0000.png frame-0099.png frame-4.svg notes.txt");
    assert!(target.protect_inputs([folder.join("frame-0099.png")]).is_err());
    assert!(target.protect_inputs([folder.join("2019.png")]).is_ok());
}

#[test]
fn parts_written_side_by_side_make_up_the_whole() {
    let (film, whole, shared) =
        (restless(3, 20), tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    write(&film, &whole.path().join("f%02d.png"), Settings::default()).unwrap();
    write(&restless(4, 25), &shared.path().join("f%02d.png"), Settings::default()).unwrap();
    let part = |part: &str| {
        let settings = Settings { part: Some(part.parse().unwrap()), ..Settings::default() };
        write(&film, &shared.path().join("f%02d.png"), settings).unwrap().frames
    };
    let counts = std::thread::scope(|scope| {
        ["1/3", "2/3", "3/3"].map(|it| scope.spawn(move || part(it))).map(|it| it.join().unwrap())
    });
    assert_eq!(counts, [6, 7, 7]);
    assert_eq!(part("1/100"), 0);
    assert!(contents(whole.path()) == contents(shared.path()));
}

#[test]
fn a_failure_part_way_leaves_everything_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["", "f%d.png", "a.pdf", "a.pptx", "a.gif", "a.html"];
    for name in names {
        write(&restless(0, 3), &folder.path().join(name), Settings::default()).unwrap();
    }
    fs::create_dir(folder.path().join("frame-0007.svg")).unwrap();
    let (before, film) = (contents(folder.path()), restless(1, 30));
    assert!(
        write(&film, folder.path(), Settings::default())
            .unwrap_err()
            .message()
            .contains("a folder has the name")
    );
    for name in names.into_iter().chain(["new/frames"]) {
        let target = Target::new(&folder.path().join(name), None).unwrap();
        let stop = |done, _| {
            if done == 12 {
                std::panic::resume_unwind(Box::new(()))
            }
        };
        let attempt = || export::write(&film, None, &target, &Settings::default(), &stop);
        assert!(catch_unwind(AssertUnwindSafe(attempt)).is_err());
    }
    assert!(contents(folder.path()) == before);
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let fits = |(width, height)| check_size(Size { width, height }).is_ok();
    assert!([(1, 1), (7680, 4320), (16_384, 100)].into_iter().all(fits));
    assert!(
        ![(0, 100), (16_385, 100), (10_000, 10_000), (u32::MAX, u32::MAX)].into_iter().any(fits)
    );
}
