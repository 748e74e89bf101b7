// The exact light from a rectangle, as a contour integral (Lambert's formula).
//
// The receiver is at the origin. The rectangle lies in the plane z = height, from `low` to `high` in x and y, and
// shines along -z. A "light vector" is the integral of direction over solid angle; its dot product with the normal,
// times luminance, is illuminance.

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

// The rectangle's four edges cut to the receiver's horizon, and a fifth along it. Edges below it have no length.
struct Outline {
    vec3 from[5];
    vec3 to[5];
};

SHARED Outline visibleOutline(vec2 low, vec2 high, float height, vec3 normal)
{
    vec3 corners[4];
    corners[0] = vec3(low.x, low.y, height);
    corners[1] = vec3(high.x, low.y, height);
    corners[2] = vec3(high.x, high.y, height);
    corners[3] = vec3(low.x, high.y, height);
    Outline outline;
    outline.from[4] = corners[0];
    outline.to[4] = corners[0];
    for (int i = 0; i < 4; ++i) {
        vec3 a = corners[i];
        vec3 b = corners[(i + 1) % 4];
        float riseA = dot(a, normal);
        float riseB = dot(b, normal);
        bool sets = riseA > 0.0f && riseB <= 0.0f;
        bool rises = riseA <= 0.0f && riseB > 0.0f;
        vec3 crossing = a + (b - a) * (sets || rises ? riseA / (riseA - riseB) : 0.0f);
        outline.from[i] = riseA > 0.0f ? a : crossing;
        outline.to[i] = riseB > 0.0f ? b : crossing;
        outline.from[4] = sets ? crossing : outline.from[4];
        outline.to[4] = rises ? crossing : outline.to[4];
    }
    return outline;
}

SHARED vec3 outlineVector(Outline outline)
{
    vec3 sum = vec3(0.0f);
    for (int i = 0; i < 5; ++i)
        sum += edgeVector(outline.from[i], outline.to[i]);
    return sum;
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

// As outlineVector, for the part within the spread: a disc round the receiver's foot. Where an edge runs outside that
// disc, the contour follows the disc's rim.
SHARED vec3 spreadVector(Outline outline, float height, vec2 spread)
{
    float radius = height * spread.x / spread.y;
    vec3 sum = vec3(0.0f);
    float inside = 0.0f;
    for (int i = 0; i < 5; ++i) {
        vec2 a = vec2(outline.from[i]);
        vec2 b = vec2(outline.to[i]);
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
        sum += a == b ? vec3(0.0f) : part;
        inside += a == b ? 0.0f : leaves - enters;
    }
    // A disc that no edge crosses is wholly inside or wholly outside, and rounding must not light the outside.
    return inside > 0.0f || sum.z > spread.x * spread.x ? sum : vec3(0.0f);
}
