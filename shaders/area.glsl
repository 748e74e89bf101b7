// The exact light from a flat face, as a contour integral (Lambert's formula).
//
// The receiver is at the origin. The face lies in the plane z = height, and shines along -z. A "light vector" is the
// integral of direction over solid angle; its dot product with the normal, times luminance, is illuminance.

// atan2 for y >= 0, by Abramowitz and Stegun 4.4.47 (error 1e-5).
SHARED float angleOf(float y, float x)
{
    float t = min(y, abs(x)) / max(max(y, abs(x)), TINY);
    float s = t * t;
    float angle = t * (0.9998660f + s * (-0.3302995f + s * (0.1801410f + s * (-0.0851330f + s * 0.0208351f))));
    angle = y > abs(x) ? 0.5f * PI - angle : angle;
    return x < 0.0f ? PI - angle : angle;
}

// A straight edge's part of the light vector. The ends may have any length.
SHARED vec3 edgeVector(vec3 from, vec3 to)
{
    vec3 axis = cross(from, to - from);
    float sine = length(axis);
    return axis * (0.5f * angleOf(sine, dot(from, to)) / max(sine, TINY));
}

// The part of the light vector from the rim of the spread's cone, between two bearings. `spread` is (sin, cos).
SHARED vec3 rimVector(vec2 from, vec2 to, vec2 spread)
{
    vec2 a = from * inversesqrt(dot(from, from) + TINY);
    vec2 b = to * inversesqrt(dot(to, to) + TINY);
    float sine = a.x * (b.y - a.y) - a.y * (b.x - a.x);
    float turn = angleOf(abs(sine), dot(a, b)) * (sine < 0.0f ? -1.0f : 1.0f);
    return 0.5f * spread.x * vec3(spread.y * (a.y - b.y), spread.y * (b.x - a.x), spread.x * turn);
}

// As edgeVector, for the light within the spread: a disc round the receiver's foot. Where the edge runs outside that
// disc, the contour follows the disc's rim. In w is the part of the edge that is inside.
SHARED vec4 spreadEdgeVector(vec2 a, vec2 b, float height, vec2 spread)
{
    float radius = height * spread.x / spread.y;
    vec2 along = b - a;
    float scale = 1.0f / max(dot(along, along), TINY);
    float middle = -dot(a, along) * scale;
    vec2 nearest = a + middle * along;
    float chord = sqrt(max(radius * radius - dot(nearest, nearest), 0.0f) * scale);
    float enters = saturate(middle - chord);
    float leaves = saturate(middle + chord);
    vec2 p = a + enters * along;
    vec2 q = leaves < 1.0f ? a + leaves * along : b;
    vec3 part = rimVector(a, p, spread) + edgeVector(vec3(p, height), vec3(q, height)) + rimVector(q, b, spread);
    return a == b ? vec4(0.0f) : vec4(part, leaves - enters);
}

// A face of four corners is the square from -1 to 1. One of more has the area of the unit disc, which it stands for.
SHARED vec2 firstCorner(int corners)
{
    float angle = 2.0f * PI / float(corners);
    return corners == 4 ? vec2(-1.0f) : vec2(sqrt(angle / sin(angle)), 0.0f);
}

SHARED vec2 nextCorner(vec2 corner, int corners)
{
    float angle = 2.0f * PI / float(corners);
    vec2 quarterTurn = vec2(-corner.y, corner.x);
    return corners == 4 ? quarterTurn : corner * cos(angle) + quarterTurn * sin(angle);
}

SHARED vec4 contourPart(vec3 from, vec3 to, bool isNarrow, vec2 spread)
{
    return isNarrow ? spreadEdgeVector(vec2(from), vec2(to), from.z, spread) : vec4(edgeVector(from, to), 1.0f);
}

// Of the part of a face that is above the receiver's horizon and, if `isNarrow`, within the spread.
SHARED vec3 lightVectorOf(vec3 centre, vec2 halfSize, int corners, vec3 normal, bool isNarrow, vec2 spread)
{
    vec2 corner = firstCorner(corners);
    vec3 first = centre + vec3(corner * halfSize, 0.0f);
    vec3 a = first;
    vec3 setting = first;
    vec3 rising = first;
    vec4 sum = vec4(0.0f);
    for (int i = 1; i <= corners; ++i) {
        corner = nextCorner(corner, corners);
        vec3 b = i < corners ? centre + vec3(corner * halfSize, 0.0f) : first;
        float riseA = dot(a, normal);
        float riseB = dot(b, normal);
        bool sets = riseA > 0.0f && riseB <= 0.0f;
        bool rises = riseA <= 0.0f && riseB > 0.0f;
        vec3 crossing = a + (b - a) * (sets || rises ? riseA / (riseA - riseB) : 0.0f);
        sum += contourPart(riseA > 0.0f ? a : crossing, riseB > 0.0f ? b : crossing, isNarrow, spread);
        setting = sets ? crossing : setting;
        rising = rises ? crossing : rising;
        a = b;
    }
    sum += contourPart(setting, rising, isNarrow, spread);
    // A spread's disc that no edge crosses is wholly inside or wholly outside, and rounding must not light the outside.
    return !isNarrow || sum.w > 0.0f || sum.z > spread.x * spread.x ? vec3(sum) : vec3(0.0f);
}
