// Blends haze between the nodes of a grid, but not across the outline of an object. See HazeGrid.

// 1 for two surfaces at the same depth, and nearly 0 for two that lie far apart. A depth of 0 is no surface.
SHARED float hazeLikeness(float depth, float other)
{
    float gap = 14.0f * abs(depth - other) / (max(abs(depth), abs(other)) + 1e-20f);
    return 1.0f / (1.0f + gap * gap * gap * gap);
}

// Of the node at one `corner` of the unit square, for the place `part` within it.
SHARED float hazeWeight(vec2 part, vec2 corner, float depth, float nodeDepth)
{
    vec2 nearness = 1.0f - abs(part - corner);
    return nearness.x * nearness.y * hazeLikeness(depth, nodeDepth);
}
