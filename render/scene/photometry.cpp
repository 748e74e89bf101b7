#include "render/scene/photometry.h"

#include <algorithm>
#include <numeric>

namespace lampwright {
namespace {

struct Interval {
    size_t low;
    size_t high;
    double fraction;
};

Interval intervalOf(const std::vector<double>& angles, double angle)
{
    const auto above = static_cast<size_t>(std::ranges::upper_bound(angles, angle) - angles.begin());
    const size_t high = std::min(above, angles.size() - 1);
    const size_t low = high > 0 ? high - 1 : 0;
    const double width = angles[high] - angles[low];
    return {low, high, width > 0 ? std::clamp((angle - angles[low]) / width, 0.0, 1.0) : 0.0};
}

} // namespace

double Photometry::candelaAt(double plane, double gamma) const
{
    if (gamma < gammas.front() || gamma > gammas.back())
        return 0;
    const Interval around = intervalOf(planes, glm::mod(plane, 360.0));
    const Interval down = intervalOf(gammas, gamma);
    const auto inPlane = [&](size_t index) {
        const double* row = &candela[index * gammas.size()];
        return glm::mix(row[down.low], row[down.high], down.fraction);
    };
    return glm::mix(inPlane(around.low), inPlane(around.high), around.fraction);
}

double Photometry::peak() const
{
    return std::ranges::max(candela);
}

double Photometry::integral() const
{
    // Each angle's weight is the integral of its hat function times sin γ.
    std::vector<double> weights(gammas.size());
    for (size_t i = 0; i + 1 < gammas.size(); ++i) {
        const double from = glm::radians(gammas[i]);
        const double to = glm::radians(gammas[i + 1]);
        const double meanCosine = (std::sin(to) - std::sin(from)) / (to - from);
        weights[i] += std::cos(from) - meanCosine;
        weights[i + 1] += meanCosine - std::cos(to);
    }
    const auto inPlane = [&](size_t index) {
        return std::inner_product(weights.begin(), weights.end(), &candela[index * gammas.size()], 0.0);
    };
    double sum = 0;
    for (size_t i = 0; i + 1 < planes.size(); ++i)
        sum += glm::radians(planes[i + 1] - planes[i]) * (inPlane(i) + inPlane(i + 1)) / 2;
    return sum;
}

double Photometry::finestDetail() const
{
    constexpr double leastStep = 2; // Degrees. Over less, a slope is mostly the goniometer's noise.
    const size_t width = gammas.size();
    double steepest = 0;
    for (size_t plane = 0; plane < planes.size(); ++plane) {
        const size_t next = std::min(plane + 1, planes.size() - 1);
        for (size_t i = 0; i < width; ++i) {
            const double here = candela[plane * width + i];
            const size_t below = intervalOf(gammas, gammas[i] + leastStep).high;
            const double down = std::max(gammas[below] - gammas[i], leastStep);
            const double round =
                std::max((planes[next] - planes[plane]) * std::sin(glm::radians(gammas[i])), leastStep);
            steepest = std::max({steepest, std::abs(candela[plane * width + below] - here) / down,
                                 std::abs(candela[next * width + i] - here) / round});
        }
    }
    return steepest > 0 ? glm::radians(peak() / steepest) : pi;
}

} // namespace lampwright
