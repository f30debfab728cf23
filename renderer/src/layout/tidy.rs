//! The tidy drawing of a forest: subtrees packed as closely as their outlines allow, and each parent
//! centred over its children.

/// How far something reaches along its level, to either side of its node.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Extent {
    pub before: f32,
    pub after: f32,
}

/// A subtree's extent at each of its levels, from its top down.
type Outline = Vec<Extent>;

/// Each node's place along its level, and the breadth of it all.
///
/// Parents come before their children. `outline` gives a node's own extent, and for a leaf also any
/// room that it keeps clear on the levels below it.
pub(crate) fn tidy(
    parents: &[Option<usize>],
    gap: f32,
    outline: impl Fn(usize) -> Outline,
) -> (Vec<f32>, f32) {
    let count = parents.len();
    let mut children: Vec<Vec<usize>> = vec![Vec::new(); count + 1];
    for (node, &parent) in parents.iter().enumerate() {
        children[parent.unwrap_or(count)].push(node);
    }
    let mut outlines: Vec<Outline> = vec![Vec::new(); count + 1];
    let mut places = vec![0.0; count];
    for node in (0..count).rev().chain([count]) {
        let below: Vec<Outline> =
            children[node].iter().map(|&child| std::mem::take(&mut outlines[child])).collect();
        let offsets = spaced(&below, if node == count { gap * 4.0 } else { gap });
        let mut merged = Outline::new();
        for ((&child, offset), outline) in children[node].iter().zip(offsets).zip(&below) {
            places[child] = offset;
            merge(&mut merged, outline, offset);
        }
        outlines[node] = if node == count { merged } else { [outline(node), merged].concat() };
    }
    let before = outlines[count].iter().map(|it| it.before).fold(0.0, f32::max);
    let after = outlines[count].iter().map(|it| it.after).fold(0.0, f32::max);
    for node in 0..count {
        places[node] += parents[node].map_or(before, |parent| places[parent]);
    }
    (places, before + after)
}

fn merge(merged: &mut Outline, outline: &[Extent], offset: f32) {
    for (level, extent) in outline.iter().enumerate() {
        let moved = Extent { before: extent.before - offset, after: extent.after + offset };
        match merged.get_mut(level) {
            Some(it) => {
                *it =
                    Extent { before: it.before.max(moved.before), after: it.after.max(moved.after) }
            }
            None => merged.push(moved),
        }
    }
}

/// Siblings' offsets from their parent. The mean of packing them from either end keeps them apart
/// as each does, and leaves small subtrees midway between large ones.
fn spaced(outlines: &[Outline], gap: f32) -> Vec<f32> {
    let forward = packed(outlines.iter(), gap, |it| it);
    let mirror = |it: Extent| Extent { before: it.after, after: it.before };
    let backward = packed(outlines.iter().rev(), gap, mirror);
    let mean: Vec<f32> =
        forward.iter().zip(backward.iter().rev()).map(|(a, b)| (a - b) / 2.0).collect();
    let middle = mean.first().zip(mean.last()).map_or(0.0, |(first, last)| (first + last) / 2.0);
    mean.into_iter().map(|offset| offset - middle).collect()
}

fn packed<'a>(
    outlines: impl Iterator<Item = &'a Outline>,
    gap: f32,
    face: impl Fn(Extent) -> Extent,
) -> Vec<f32> {
    let mut edge: Vec<f32> = Vec::new();
    let place = |outline: &Outline| {
        let needs = edge.iter().zip(outline).map(|(edge, &it)| edge + gap + face(it).before);
        let offset = needs.fold(0.0, f32::max);
        edge.resize(edge.len().max(outline.len()), 0.0);
        edge.iter_mut().zip(outline).for_each(|(edge, &it)| *edge = offset + face(it).after);
        offset
    };
    outlines.map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parent_is_centred_and_a_leaf_sits_midway_between_wide_siblings() {
        let parents = [&[None][..], &[0, 0, 0, 1, 1, 1, 3, 3, 3].map(Some)].concat();
        let (x, breadth) = tidy(&parents, 0.0, |_| vec![Extent { before: 0.5, after: 0.5 }]);
        assert_eq!(x, [3.0, 1.5, 3.0, 4.5, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5]);
        assert_eq!(breadth, 6.0);
    }
}
