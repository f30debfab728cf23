"""Prints what python-pptx finds on each slide of a deck, as JSON."""

import json
import sys

from pptx import Presentation
from pptx.slide import Slide


def describe(slide: Slide) -> dict[str, object]:
    (picture,) = slide.shapes
    return {
        "notes": slide.notes_slide.notes_text_frame.text,
        "alt": picture.element.xpath(".//p:cNvPr/@descr")[0],
        "pixels": picture.image.size,
        "extent": [picture.width, picture.height],
    }


print(json.dumps([describe(slide) for slide in Presentation(sys.argv[1]).slides]))
