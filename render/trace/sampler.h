#pragma once

#include "render/scene/directions.h"

#include <QtEndian>

#include <cstdint>

namespace lampwright {

/// Spreads every bit of both arguments over the result.
inline std::uint32_t mixSeeds(std::uint32_t a, std::uint32_t b)
{
    const std::uint64_t x = (std::uint64_t{a} << 32 | b) * 0x9E3779B97F4A7C15U + 0x632BE59BD9B4E019U;
    return static_cast<std::uint32_t>(((x ^ x >> 32) * 0xD6E8FEB86659FD93U) >> 32);
}

inline constexpr unsigned sobolDimensions = 16;

/// For each byte of an index and each value of that byte, its part of a Sobol point, with the bits reversed.
using SobolTable = std::array<std::array<std::array<std::uint32_t, sobolDimensions>, 256>, 3>;
extern const SobolTable sobolTable;

/// One point of an Owen-scrambled Sobol sequence, which is plainly random past `sobolDimensions`. Sequences of
/// different seeds are independent, and nothing depends on the order in which numbers are asked for.
struct Sampler {
    std::uint32_t seed = 0;
    std::uint32_t index = 0; ///< The sequence repeats after 2^24 points.

    /// From 0 to just under 1.
    float number(unsigned dimension) const
    {
        const std::uint32_t key = mixSeeds(seed, dimension);
        const std::uint32_t bits =
            dimension < sobolDimensions ? scrambled(reversedSobol(dimension), key) : mixSeeds(key, index);
        return static_cast<float>(bits >> 8) * 0x1p-24F;
    }

    vec2 pair(unsigned dimension) const { return {number(dimension), number(dimension + 1)}; }

    /// A point of an independent sequence. The order is shuffled too, or the two would rise and fall together
    /// (Burley 2020); any first 2^k points are still evenly spread.
    Sampler branch(std::uint32_t purpose) const
    {
        const std::uint32_t key = mixSeeds(purpose, ~seed);
        return {key, scrambled(reversed(index), key)};
    }

private:
    std::uint32_t reversedSobol(unsigned dimension) const
    {
        return sobolTable[0][index & 255][dimension] ^ sobolTable[1][index >> 8 & 255][dimension] ^
               sobolTable[2][index >> 16 & 255][dimension];
    }

    static std::uint32_t reversed(std::uint32_t x)
    {
        x = qbswap(x);
        x = (x & 0x0F0F0F0FU) << 4 | (x >> 4 & 0x0F0F0F0FU);
        x = (x & 0x33333333U) << 2 | (x >> 2 & 0x33333333U);
        return (x & 0x55555555U) << 1 | (x >> 1 & 0x55555555U);
    }

    /// Takes reversed bits. Each step lets a bit change only higher ones, which is then Owen's nested permutation.
    static std::uint32_t scrambled(std::uint32_t x, std::uint32_t key)
    {
        x ^= x * 0x3D20ADEAU;
        x = (x + key) * (key >> 16 | 1);
        x ^= x * 0x05526C56U;
        x ^= x * 0x53A22864U;
        return reversed(x);
    }
};

} // namespace lampwright
