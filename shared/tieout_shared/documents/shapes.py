"""A PowerPoint shape's text, and where it stands on its slide."""

from tieout_shared.documents.model import Box, superscript
from tieout_shared.documents.office import Element, Part, tag_of

EMU_PER_POINT = 12_700
INHERITS = {"sld": ("slideLayout", "idx"), "sldLayout": ("slideMaster", "type")}


def shown(root: Element, tag: str) -> list[Element]:
    """A Fallback repeats a shape for older readers."""
    return [found for found in root.iter(f"{{*}}{tag}") if next(found.iterancestors("{*}Fallback"), None) is None]


def run_of(run: Element) -> str:
    if tag_of(run) == "br":
        return "\n"
    is_raised = any(float(look.get("baseline", "0").rstrip("%")) > 0 for look in run.iterfind("{*}rPr"))
    return superscript(run.findtext("{*}t", "")) if is_raised else run.findtext("{*}t", "")


def text_of(element: Element) -> str:
    paragraphs = ("".join(map(run_of, line.iter("{*}r", "{*}fld", "{*}br"))) for line in element.iter("{*}p"))
    return "\n".join(filter(None, map(str.strip, paragraphs)))


def placeholder(shape: Element) -> dict[str, str]:
    found = shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
    return {} if found is None else {"type": "body", "idx": "0"} | dict(found.items())


def placement(shape: Element, part: Part) -> Element | None:
    """A placeholder with no position takes that of the layout's with its index, or of the master's of its type."""
    if (own := shape.find(".//{*}xfrm")) is not None or not (holder := placeholder(shape)):
        return own
    kind, key = INHERITS.get(tag_of(part.xml), ("", "type"))
    wanted = {"ctrTitle": "title", "subTitle": "body"}.get(holder[key], holder[key])
    for base in part.linked(kind):
        for other in base.xml.iter("{*}sp"):
            if placeholder(other).get(key) == wanted and tag_of(base.xml) != tag_of(part.xml):
                return placement(other, base)
    return None


def pair(frame: Element | None, tag: str) -> complex:
    """A point or a size, as x + yi."""
    found = None if frame is None else frame.find(f"{{*}}{tag}")
    return 0j if found is None else complex(*(float(found.get(axis, found.get(f"c{axis}", 0))) for axis in "xy"))


def box_of(text: str, shape: Element, part: Part) -> Box:
    frame = placement(shape, part)
    corners = [pair(frame, "off"), pair(frame, "off") + pair(frame, "ext")]
    for group in shape.iterancestors("{*}grpSp"):
        # A group has its own coordinates, which it stretches over its place on the slide.
        frame = group.find("{*}grpSpPr/{*}xfrm")
        outer, inner = pair(frame, "ext"), pair(frame, "chExt")
        across, down = outer.real / inner.real if inner.real else 1, outer.imag / inner.imag if inner.imag else 1
        inside = (corner - pair(frame, "chOff") for corner in corners)
        corners = [pair(frame, "off") + complex(corner.real * across, corner.imag * down) for corner in inside]
    start, end = (corner / EMU_PER_POINT for corner in corners)
    return Box(text, start.real, start.imag, end.real, end.imag)
