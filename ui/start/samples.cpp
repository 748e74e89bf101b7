#include "ui/start/samples.h"

#include <array>

namespace lampwright {

std::span<const Sample> startingSamples()
{
    static constexpr std::array samples{
        Sample{"office", Trade::Rooms, "Light a room", "Fill it with luminaires, and see lux and glare checked live."},
        Sample{"portrait", Trade::Studio, "A portrait", "Softboxes, flags and f-stops, with a sheet to build it from.",
               "Camera in Corner"},
        Sample{"studio", Trade::Studio, "A product", "Place highlights on lacquer and metal by pointing at them."},
        Sample{"stage", Trade::Stage, "A stage", "Mix beams in haze, record cues and play the show."},
        Sample{"lesson-sun", Trade::Learning, "Learn the basics",
               "Five short lessons, with each formula worked out live."}};
    return samples;
}

std::span<const Sample> lessons()
{
    static constexpr std::array all{
        Sample{
            "lesson-sun", Trade::Learning, "The sun",
            "A sun has one direction and no distance, so only the angle between N and L counts. Drag over the ball and "
            "watch N·L. Find the highlight, where R meets V, and then click in the shadow."},
        Sample{
            "lesson-point", Trade::Learning, "A point light",
            "A bulb shines every way and fades with distance: twice as far gives a quarter. Drag the bulb nearer and "
            "further, and watch the mark slide along its curve."},
        Sample{
            "lesson-spot", Trade::Learning, "A spot light",
            "A spot is a point light with a test: is the angle from its aim less than its cone? Within, a power of the "
            "cosine dims the rim. Drag over the floor, out across the edge."},
        Sample{
            "lesson-area", Trade::Learning, "An area light",
            "The textbook lights each point from the closest point of the face, and only from its front. Drag over the "
            "floor to see that point slide. Then choose Physical, which sums the whole face."},
        Sample{"classic", Trade::Learning, "Many lights",
               "Light adds up: the pixel is the ambient term plus each light's share. Switch lights on and off in the "
               "Outliner, "
               "and see that no other share changes. Where red, green and blue all fall, it is white."}};
    return all;
}

} // namespace lampwright
