// How points and spots fade with distance and angle.

// KHR_lights_punctual's window.
SHARED float rangeWindow(float distanceSquared, float inverseRange)
{
    float ratio = distanceSquared * inverseRange * inverseRange;
    return saturate(1.0f - ratio * ratio);
}

// 1 - cos θ between unit vectors. Unlike the cosine, it keeps its precision in a narrow beam.
SHARED float versine(vec3 a, vec3 b)
{
    return 0.5f * dot(a - b, a - b);
}

// The t² of a spot's edge. All three angles are versines.
SHARED float coneEdge(float angle, float inner, float outer)
{
    float t = saturate((outer - angle) / max(outer - inner, TINY));
    return t * t;
}

// cos^exponent θ, from θ's versine.
SHARED float cosinePower(float angle, float exponent)
{
    return pow(max(1.0f - angle, TINY), exponent);
}

// Where a direction, given along (across, up, direction), crosses the gobo. (0, 0) is the image's top left.
SHARED vec2 goboCoordinates(vec3 local, float halfWidth)
{
    return 0.5f + vec2(local.x, -local.y) * (0.5f / (halfWidth * max(local.z, 1e-6f)));
}

// The (C, gamma) angles in radians of a direction given along (across, up, direction). C is from -π to π.
SHARED vec2 photometricAngles(vec3 local)
{
    return vec2(atan(local.y, local.x + TINY), atan(length(vec2(local.x, local.y)), local.z));
}
