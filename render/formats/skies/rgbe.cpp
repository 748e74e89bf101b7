#include "render/formats/skies/rgbe.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"

#include <QRegularExpression>

namespace lampwright {
namespace {

using RgbePixel = std::array<std::uint8_t, 4>;

class RgbeRows {
public:
    explicit RgbeRows(QByteArrayView bytes) : m_rest(bytes) {}

    void read(std::span<RgbePixel> row)
    {
        const auto width = static_cast<int>(row.size());
        const std::array start{'\2', '\2', static_cast<char>(width >> 8), static_cast<char>(width)};
        if (width < 8 || !m_rest.startsWith(QByteArrayView(start.data(), 4))) {
            readPlain(row);
            return;
        }
        m_rest = m_rest.sliced(4);
        for (size_t channel = 0; channel < 4; ++channel) {
            for (std::span rest = row; !rest.empty();) {
                const int code = next();
                const size_t count = code > 128 ? code - 128 : code;
                if (count == 0 || count > rest.size())
                    throw Error("its pixels are damaged");
                for (size_t i = 0; i < count; ++i)
                    rest[i][channel] = code > 128 && i > 0 ? rest[0][channel] : next();
                rest = rest.subspan(count);
            }
        }
    }

private:
    std::uint8_t next()
    {
        if (m_rest.isEmpty())
            throw Error("it ends before its last pixel");
        return static_cast<std::uint8_t>(std::exchange(m_rest, m_rest.sliced(1)).front());
    }

    /// In the oldest files, a pixel of 1, 1, 1 repeats the one before it.
    void readPlain(std::span<RgbePixel> row)
    {
        unsigned shift = 0;
        for (size_t x = 0; x < row.size();) {
            const RgbePixel pixel{next(), next(), next(), next()};
            if (x == 0 || pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1) {
                row[x++] = pixel;
                shift = 0;
                continue;
            }
            const size_t count = size_t{pixel[3]} << shift;
            if (shift > 8 || count > row.size() - x)
                throw Error("its pixels are damaged");
            std::ranges::fill(row.subspan(x, count), row[x - 1]);
            x += count;
            shift += 8;
        }
    }

    QByteArrayView m_rest;
};

} // namespace

QByteArray encodeRgbe(const Picture& picture)
{
    QByteArray bytes = QString("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %1 +X %2\n")
                           .arg(picture.size.y)
                           .arg(picture.size.x)
                           .toLatin1();
    bytes.reserve(bytes.size() + 4 * std::ssize(picture.pixels));
    for (const vec3& pixel : picture.pixels) {
        const vec3 value = clamp(pixel, 0.0F, 1e37F);
        if (!(largestOf(value) > 1e-30F)) {
            bytes.append(4, '\0');
            continue;
        }
        // Widened by half a step, so that nothing is rounded up to 256.
        int exponent = 0;
        std::frexp(largestOf(value) * (256 / 255.4F), &exponent);
        for (int channel = 0; channel < 3; ++channel)
            bytes.append(static_cast<char>(std::lround(std::ldexp(value[channel], 8 - exponent))));
        bytes.append(static_cast<char>(exponent + 128));
    }
    return bytes;
}

Picture decodeRgbe(const QByteArray& bytes)
{
    static const QRegularExpression sizeLine(R"(\n\r?\n([-+])Y (\d{1,9}) ([-+])X (\d{1,9})\r?\n)");
    const QString header = QString::fromLatin1(bytes.left(1 << 16));
    const QRegularExpressionMatch match = sizeLine.match(header);
    if (!bytes.startsWith("#?") || !match.hasMatch())
        throw Error("it is not a Radiance picture that is stored in rows");
    if (header.left(match.capturedStart()).contains("32-bit_rle_xyze"))
        throw Error("its colours are XYZ; save it as RGB");
    const ivec2 size(match.captured(4).toInt(), match.captured(2).toInt());
    checkPanoramaSize(size);

    Picture picture{size};
    RgbeRows rows(QByteArrayView(bytes).sliced(match.capturedEnd()));
    std::vector<RgbePixel> row(size.x);
    for (int y = 0; y < size.y; ++y) {
        rows.read(row);
        if ((match.captured(3) == "-") != (match.captured(1) == "+"))
            std::ranges::reverse(row);
        for (const auto& [red, green, blue, exponent] : row)
            picture.pixels.push_back(vec3(red, green, blue) * (exponent == 0 ? 0 : std::ldexp(1.0F, exponent - 136)));
    }
    if (match.captured(1) == "+")
        std::ranges::reverse(picture.pixels);
    return picture;
}

} // namespace lampwright
