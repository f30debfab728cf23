//! PowerPoint: a slide for each frame, as SVG with a PNG for older viewers, and its caption as
//! speaker notes and alternative text.

mod package;

use std::io::{self, Write};

use searchreel_traces::Result;

use self::package::{Link, Package, SCHEMAS};
use super::svg::escape;
use super::{Progress, path, png, svg, workers};
use crate::scene::{Colour, Film, Size};

/// The longer side of a widescreen slide, and the least side of any, in English Metric Units.
const LONGER_SIDE: u64 = 12_192_000;
const LEAST_SIDE: u64 = 914_400;

const COLOUR_MAP: &str = "<p:clrMap bg1=\"lt1\" tx1=\"dk1\" bg2=\"lt2\" tx2=\"dk2\" accent1=\"accent1\" \
    accent2=\"accent2\" accent3=\"accent3\" accent4=\"accent4\" accent5=\"accent5\" accent6=\"accent6\" \
    hlink=\"hlink\" folHlink=\"folHlink\"/>";
const LAYOUT: Link = ("slideLayout", "../slideLayouts/slideLayout1.xml");

struct Slide {
    png: Vec<u8>,
    svg: String,
    /// Escaped.
    caption: String,
    background: Colour,
}

pub fn write(film: &dyn Film, out: impl Write, progress: Progress) -> Result<()> {
    let (size @ Size { width, height }, frames) = (film.size(), film.frame_count());
    let extent =
        [width, height].map(|side| u64::from(side) * LONGER_SIDE / u64::from(width.max(height)));
    let mut package = Package::new(out);
    add_presentation(&mut package, frames, extent, &film.title())?;
    add_masters(&mut package, extent)?;
    let hire = || {
        let (mut png, mut svg) = (png::Encoder::new(size), svg::Encoder::new(size));
        move |frame| {
            let scene = film.scene(frame);
            let (caption, background) = (escape(&scene.caption), scene.background);
            Slide { png: png.encode(scene.clone()), svg: svg.encode(scene), caption, background }
        }
    };
    workers::in_order(0..frames, hire, |frame, slide| {
        progress(frame + 1, frames);
        Ok(add_slide(&mut package, frame + 1, &slide, extent)?)
    })?;
    Ok(package.finish(&[
        ("officeDocument", "ppt/presentation.xml"),
        ("metadata/core-properties", "docProps/core.xml"),
    ])?)
}

fn root(tag: &str, content: &str) -> String {
    format!(
        "<p:{tag} xmlns:a=\"{SCHEMAS}/drawingml/2006/main\" xmlns:p=\"{SCHEMAS}/presentationml/2006/main\" \
         xmlns:r=\"{SCHEMAS}/officeDocument/2006/relationships\">{content}</p:{tag}>"
    )
}

/// Adds the part `ppt/KINDs/KINDn.xml`.
fn add(
    package: &mut Package<impl Write>,
    kind: &str,
    n: usize,
    xml: &str,
    links: &[Link],
) -> io::Result<()> {
    package.part(
        &format!("ppt/{kind}s/{kind}{n}.xml"),
        &format!("officedocument.presentationml.{kind}"),
        xml,
        links,
    )
}

/// What any kind of slide shows.
fn canvas(background: Option<Colour>, shapes: &str) -> String {
    let fill = |colour| {
        let digits = path::hex(colour)[1..].to_uppercase();
        format!(
            "<p:bg><p:bgPr><a:solidFill><a:srgbClr val=\"{digits}\"/></a:solidFill><a:effectLst/></p:bgPr></p:bg>"
        )
    };
    format!(
        "<p:cSld>{}<p:spTree><p:nvGrpSpPr><p:cNvPr id=\"1\" name=\"\"/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>\
         <p:grpSpPr/>{shapes}</p:spTree></p:cSld>",
        background.map(fill).unwrap_or_default()
    )
}

fn placed([x, y]: [u64; 2], [width, height]: [u64; 2]) -> String {
    format!(
        "<p:spPr><a:xfrm><a:off x=\"{x}\" y=\"{y}\"/><a:ext cx=\"{width}\" cy=\"{height}\"/></a:xfrm>\
         <a:prstGeom prst=\"rect\"><a:avLst/></a:prstGeom></p:spPr>"
    )
}

/// A page of notes: the slide's picture above the words.
fn notes_canvas(extent: [u64; 2], words: &str) -> String {
    let thumbnail = extent.map(|side| side * 3 / 8);
    let shapes = format!(
        "<p:sp><p:nvSpPr><p:cNvPr id=\"2\" name=\"Slide\"/><p:cNvSpPr/><p:nvPr><p:ph type=\"sldImg\" idx=\"2\"/></p:nvPr>\
         </p:nvSpPr>{}</p:sp>\
         <p:sp><p:nvSpPr><p:cNvPr id=\"3\" name=\"Notes\"/><p:cNvSpPr/><p:nvPr><p:ph type=\"body\" idx=\"1\"/></p:nvPr>\
         </p:nvSpPr>{}<p:txBody><a:bodyPr/><a:lstStyle/><a:p><a:r><a:t>{words}</a:t></a:r></a:p></p:txBody></p:sp>",
        placed([3_429_000 - thumbnail[0] / 2, 685_800], thumbnail),
        placed([685_800, 914_400 + thumbnail[1]], [5_486_400, 2_743_200]),
    );
    canvas(None, &shapes)
}

fn add_presentation(
    package: &mut Package<impl Write>,
    slides: usize,
    extent: [u64; 2],
    title: &str,
) -> io::Result<()> {
    let names: Vec<String> = (1..=slides).map(|n| format!("slides/slide{n}.xml")).collect();
    let mut links = vec![
        ("slideMaster", "slideMasters/slideMaster1.xml"),
        ("notesMaster", "notesMasters/notesMaster1.xml"),
        ("theme", "theme/theme1.xml"),
        ("presProps", "presProps.xml"),
    ];
    let id = |slide: usize| {
        format!("<p:sldId id=\"{}\" r:id=\"rId{}\"/>", 256 + slide, links.len() + 1 + slide)
    };
    let ids: String = (0..slides).map(id).collect();
    links.extend(names.iter().map(|name| ("slide", name.as_str())));
    let [width, height] = extent.map(|side| side.max(LEAST_SIDE));
    let content = format!(
        "<p:sldMasterIdLst><p:sldMasterId id=\"2147483648\" r:id=\"rId1\"/></p:sldMasterIdLst>\
         <p:notesMasterIdLst><p:notesMasterId r:id=\"rId2\"/></p:notesMasterIdLst><p:sldIdLst>{ids}</p:sldIdLst>\
         <p:sldSz cx=\"{width}\" cy=\"{height}\"/><p:notesSz cx=\"6858000\" cy=\"9144000\"/>"
    );
    let kind = "officedocument.presentationml.presentation.main";
    package.part("ppt/presentation.xml", kind, &root("presentation", &content), &links)?;
    package.part(
        "ppt/presProps.xml",
        "officedocument.presentationml.presProps",
        &root("presentationPr", ""),
        &[],
    )?;
    let properties = format!(
        "<cp:coreProperties xmlns:cp=\"{SCHEMAS}/package/2006/metadata/core-properties\" \
         xmlns:dc=\"http://purl.org/dc/elements/1.1/\"><dc:title>{}</dc:title></cp:coreProperties>",
        escape(title)
    );
    package.part("docProps/core.xml", "package.core-properties", &properties, &[])
}

fn add_masters(package: &mut Package<impl Write>, extent: [u64; 2]) -> io::Result<()> {
    // Each master must have a theme to itself.
    for name in ["ppt/theme/theme1.xml", "ppt/theme/theme2.xml"] {
        package.part(name, "officedocument.theme", include_str!("theme.xml"), &[])?;
    }
    let blank = canvas(Some(Colour::hex(0xffffff)), "");
    let layouts =
        "<p:sldLayoutIdLst><p:sldLayoutId id=\"2147483649\" r:id=\"rId1\"/></p:sldLayoutIdLst>";
    let master = root("sldMaster", &[&blank, COLOUR_MAP, layouts].concat());
    add(package, "slideMaster", 1, &master, &[LAYOUT, ("theme", "../theme/theme1.xml")])?;
    let layout = root("sldLayout", &canvas(None, ""));
    add(
        package,
        "slideLayout",
        1,
        &layout,
        &[("slideMaster", "../slideMasters/slideMaster1.xml")],
    )?;
    let notes = root("notesMaster", &(notes_canvas(extent, "") + COLOUR_MAP));
    add(package, "notesMaster", 1, &notes, &[("theme", "../theme/theme2.xml")])
}

fn add_slide(
    package: &mut Package<impl Write>,
    n: usize,
    slide: &Slide,
    extent: [u64; 2],
) -> io::Result<()> {
    let Slide { png, svg, caption, background } = slide;
    package.file(&format!("ppt/media/frame{n}.png"), png)?;
    package.file(&format!("ppt/media/frame{n}.svg"), svg.as_bytes())?;
    let picture = format!(
        "<p:pic><p:nvPicPr><p:cNvPr id=\"2\" name=\"Frame {n}\" descr=\"{caption}\"/>\
         <p:cNvPicPr><a:picLocks noChangeAspect=\"1\"/></p:cNvPicPr><p:nvPr/></p:nvPicPr>\
         <p:blipFill><a:blip r:embed=\"rId2\"><a:extLst><a:ext uri=\"{{96DAC541-7B7A-43D3-8B79-37D633B846F1}}\">\
         <asvg:svgBlip xmlns:asvg=\"http://schemas.microsoft.com/office/drawing/2016/SVG/main\" r:embed=\"rId3\"/>\
         </a:ext></a:extLst></a:blip><a:stretch><a:fillRect/></a:stretch></p:blipFill>{}</p:pic>",
        placed([0, 0], extent)
    );
    let links = [
        LAYOUT,
        ("image", &format!("../media/frame{n}.png")),
        ("image", &format!("../media/frame{n}.svg")),
        ("notesSlide", &format!("../notesSlides/notesSlide{n}.xml")),
    ];
    add(package, "slide", n, &root("sld", &canvas(Some(*background), &picture)), &links)?;
    let links = [
        ("notesMaster", "../notesMasters/notesMaster1.xml"),
        ("slide", &format!("../slides/slide{n}.xml")),
    ];
    add(package, "notesSlide", n, &root("notes", &notes_canvas(extent, caption)), &links)
}
