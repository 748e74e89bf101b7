// A light's body as one receiver sees it: a flat face in the frame of area.glsl, and the cells that it is summed in.

struct Face {
    mat3 axes;   // The frame's, in the caller's space.
    vec3 centre; // From the receiver.
    vec2 halfSize;
    float share; // Of the light's flux.
};

// `axes` are the light's across, up and direction; `toLight` runs from the receiver to its centre.
SHARED Face flatFace(vec3 toLight, mat3 axes, vec2 halfSize)
{
    Face face;
    face.axes = mat3(axes[0], axes[1], -axes[2]);
    face.centre = toLight * face.axes;
    face.halfSize = halfSize;
    face.share = 1.0f;
    return face;
}

// The rectangle that covers as much of the view as a tube does, at the mean depth of the side that shows. The tube
// shines as far as `halfArc` round from its aim.
SHARED Face tubeFace(vec3 toLight, mat3 axes, float halfLength, float radius, float halfArc)
{
    vec3 local = -toLight * axes;
    float away = sqrt(local.y * local.y + local.z * local.z + TINY);
    vec2 facing = vec2(local.y, local.z) / away;
    float bearing = angleOf(abs(facing.x), facing.y) * (facing.x < 0.0f ? -1.0f : 1.0f);
    float rim = angleOf(sqrt(max(away * away - radius * radius, 0.0f)), radius);
    float arc = halfArc < PI ? halfArc : 2.0f * PI;
    vec2 ends = clamp(vec2(-arc, arc) - bearing, -rim, rim);
    vec2 cosines = cos(ends);
    float depth = away - radius * mix(0.5f * (cosines.x + cosines.y), cos(0.5f * (ends.x + ends.y)), 0.25f * PI);
    vec2 sides = radius * depth * sin(ends) / max(away - radius * cosines, TINY);

    Face face;
    face.axes = mat3(axes[0], facing.y * axes[1] - facing.x * axes[2], -facing.x * axes[1] - facing.y * axes[2]);
    face.centre = vec3(-local.x, 0.5f * (sides.x + sides.y), depth);
    face.halfSize = vec2(halfLength, 0.5f * (sides.y - sides.x));
    face.share = face.halfSize.y / (halfArc * radius);
    return face;
}

SHARED float areaOf(vec2 halfSize, bool isRound)
{
    return (isRound ? PI : 4.0f) * halfSize.x * halfSize.y;
}

// A stretch of a line that passes `away` from the receiver. Its points count from the nearest one.
struct Cell {
    float middle; // By angle.
    float width;  // As it counts at `middle`, so that the inverse square is summed exactly.
    float end;
};

// From `start` through an angle of tangent `tangent`, or to `last`. Only that last cell grows as the receiver comes
// nearer, so a sum over cells never jumps.
SHARED Cell cellFrom(float start, float last, float away, float tangent)
{
    Cell cell;
    float squared = away * away;
    cell.end = min(start + tangent * (squared + start * start) / max(away - start * tangent, 1e-6f * away), last);
    vec2 reach = sqrt(squared + vec2(start * start, cell.end * cell.end));
    cell.middle = (start * reach.y + cell.end * reach.x) / (reach.x + reach.y);
    float sweep = (cell.end - start) / (reach.x * reach.y);
    cell.width = sweep * (1.0f + squared * sweep * sweep * (1.0f / 6.0f)) * (squared + cell.middle * cell.middle);
    return cell;
}

// An opening is summed in rows along x. An ellipse's should run across it, so one that is longer along x is mirrored.
SHARED bool isSummedMirrored(Face face, bool isRound)
{
    return isRound && face.halfSize.x > face.halfSize.y;
}

SHARED vec3 mirroredIf(bool isMirrored, vec3 v)
{
    return isMirrored ? vec3(v.y, v.x, v.z) : v;
}

// This is its half size, kept wide enough for floats to tell its edges apart.
SHARED vec2 summedHalfSize(Face face)
{
    return max(face.halfSize, 2e-4f * length(face.centre) + 1e-7f);
}

// From the receiver to the nearest point of the face's rectangle.
SHARED float nearestReach(vec3 centre, vec2 halfSize)
{
    return length(vec3(max(abs(vec2(centre)) - halfSize, 0.0f), centre.z)) + 1e-3f * min(halfSize.x, halfSize.y);
}

// The mean half chord of the unit disc between two heights.
SHARED float meanChord(float from, float to)
{
    vec2 y = clamp(vec2(from, to), -1.0f, 1.0f);
    vec2 x = sqrt(1.0f - y * y);
    float turn = angleOf(abs(y.y * x.x - y.x * x.y), x.x * x.y + y.x * y.y);
    float sliver = 0.5f * max(turn - sin(turn), 0.0f);
    return 0.5f * (x.x + x.y) + sliver / max(y.y - y.x, 1e-3f);
}
