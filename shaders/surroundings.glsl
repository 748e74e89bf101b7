// What a surface makes of light that comes from all round, as the live picture's traced light is taken to.

// Whether its gloss is smooth enough to show what is round it, and not just the mean of that.
SHARED bool showsSurroundings(Finish finish)
{
    return finish.roughness < mix(0.29f, 0.55f, finish.metallic) && finish.specular + finish.metallic > 0.0f;
}

SHARED vec3 diffuseAlbedo(Finish finish, float cosView)
{
    float coat = finish.specular * coatAlbedo(cosView, alphaOf(finish.roughness));
    return finish.color * ((1.0f - finish.metallic) * max(1.0f - coat, 0.0f));
}

// A metal brightens at a graze as a coat does.
SHARED vec3 glossAlbedo(Finish finish, float cosView)
{
    float coat = coatAlbedo(cosView, alphaOf(finish.roughness));
    vec3 metal = finish.color + (1.0f - finish.color) * max(coat - 0.04f, 0.0f);
    return mix(vec3(min(finish.specular * coat, 1.0f)), metal, finish.metallic);
}
