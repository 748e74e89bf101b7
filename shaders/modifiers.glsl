// Grids and barn doors, and the cells in which they and a face's image are averaged. It needs area.glsl and face.glsl.

// Two circles' overlap: what a round cell with black walls passes. `depth` is the cell's, over its width.
SHARED float gridPassing(vec3 local, float depth)
{
    float shift = min(length(vec2(local)) * depth / max(local.z, 1e-6f), 1.0f);
    float chord = sqrt(1.0f - shift * shift);
    return max(angleOf(chord, shift) - shift * chord, 0.0f) * (2.0f / PI);
}

// Each of two doors takes half of the light at its angle. The first is on the negative side.
SHARED float doorPassing(float aside, float ahead, vec2 angles, float sharpness)
{
    float angle = angleOf(abs(aside), ahead) * (aside < 0.0f ? -1.0f : 1.0f);
    return saturate(0.5f + (angles.x + angle) * sharpness) * saturate(0.5f + (angles.y - angle) * sharpness);
}

// `local` is along (across, up, direction). `doors` are left, right, bottom and top.
SHARED float doorsPassing(vec3 local, vec4 doors, vec2 sharpness)
{
    return doorPassing(local.x, local.z, vec2(doors.x, doors.y), sharpness.x) *
           doorPassing(local.y, local.z, vec2(doors.z, doors.w), sharpness.y);
}

// Where a point of a face lies in its image, which reads the right way round from in front. (0, 0) is the top left.
SHARED vec2 imageCoordinates(Face face, vec2 point)
{
    return 0.5f - 0.5f * (point - vec2(face.centre)) / face.halfSize;
}

// The rows of a face that lie within `reach` of the receiver's foot.
SHARED vec2 shiningRows(Face face, float reach)
{
    return clamp(vec2(-reach, reach), face.centre.y - face.halfSize.y, face.centre.y + face.halfSize.y);
}

// The same along one row.
SHARED vec2 shiningChord(Face face, bool isDisc, float reach, float y)
{
    float rise = isDisc ? (y - face.centre.y) / face.halfSize.y : 0.0f;
    float own = face.halfSize.x * sqrt(max(1.0f - rise * rise, 0.0f));
    float within = sqrt(max(reach * reach - y * y, 0.0f));
    return clamp(vec2(-within, within), face.centre.x - own, face.centre.x + own);
}

struct Slice {
    float from;
    float middle;
    float to;
    float width; // As it counts at `middle`, and never quite 0.
};

// One of `count` parts of a span. They are narrower where they are nearer than `scale` to the receiver's foot.
SHARED Slice sliceOf(vec2 span, float scale, float index, float count)
{
    vec2 ends = span * inversesqrt(scale * scale + span * span);
    float stride = (ends.y - ends.x) / count;
    vec3 sines = ends.x + stride * (index + vec3(0.0f, 0.5f, 1.0f));
    vec3 secants = inversesqrt(max(1.0f - sines * sines, 1e-7f));
    vec3 points = clamp(scale * sines * secants, span.x, span.y);
    Slice slice;
    slice.from = points.x;
    slice.middle = points.y;
    slice.to = points.z;
    slice.width = (stride + 1e-7f) * secants.y * secants.y * secants.y;
    return slice;
}

SHARED float sliceScale(Face face)
{
    return nearestReach(face.centre, face.halfSize) + 0.01f * length(face.halfSize);
}
