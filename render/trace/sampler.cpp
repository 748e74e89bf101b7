#include "render/trace/sampler.h"

#include <bit>

namespace lampwright {
namespace {

constexpr unsigned indexBits = 24;

/// A primitive polynomial, with all its coefficients as bits, and its first direction numbers.
struct SobolGenerator {
    unsigned polynomial;
    std::array<std::uint32_t, 6> first;
};

/// Joe and Kuo's choice, from the second dimension on.
constexpr std::array<SobolGenerator, sobolDimensions - 1> sobolGenerators = {{
    {3, {1}},
    {7, {1, 3}},
    {11, {1, 3, 1}},
    {13, {1, 1, 1}},
    {19, {1, 1, 3, 3}},
    {25, {1, 3, 5, 13}},
    {37, {1, 1, 5, 5, 17}},
    {41, {1, 1, 5, 5, 5}},
    {47, {1, 1, 7, 11, 19}},
    {55, {1, 1, 5, 1, 1}},
    {59, {1, 1, 1, 3, 11}},
    {61, {1, 3, 5, 5, 31}},
    {67, {1, 3, 3, 9, 7, 49}},
    {91, {1, 1, 1, 15, 21, 21}},
    {97, {1, 3, 1, 13, 27, 49}},
}};

/// With their bits reversed.
std::array<std::uint32_t, indexBits> directionNumbers(unsigned dimension)
{
    std::array<std::uint32_t, indexBits> numbers{};
    numbers.fill(1);
    if (dimension > 0) {
        const auto& [polynomial, first] = sobolGenerators[dimension - 1];
        const unsigned degree = std::bit_width(polynomial) - 1;
        std::ranges::copy(first, numbers.begin());
        for (unsigned i = degree; i < indexBits; ++i) {
            numbers[i] = numbers[i - degree];
            for (unsigned back = 1; back <= degree; ++back)
                numbers[i] ^= (polynomial >> (degree - back) & 1) * numbers[i - back] << back;
        }
    }
    for (unsigned i = 0; i < indexBits; ++i)
        numbers[i] = glm::bitfieldReverse(numbers[i] << (31 - i));
    return numbers;
}

} // namespace

const SobolTable sobolTable = [] {
    SobolTable table{};
    for (unsigned dimension = 0; dimension < sobolDimensions; ++dimension) {
        const std::array<std::uint32_t, indexBits> numbers = directionNumbers(dimension);
        for (unsigned byte = 0; byte < table.size(); ++byte)
            for (unsigned value = 1; value < 256; ++value)
                table[byte][value][dimension] =
                    table[byte][value & (value - 1)][dimension] ^ numbers[8 * byte + std::countr_zero(value)];
    }
    return table;
}();

} // namespace lampwright
