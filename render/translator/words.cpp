#include "render/translator/words.h"

#include "render/formats/files.h"

#include <charconv>

namespace lampwright {

std::optional<double> Words::number()
{
    const char* start = m_at;
    const std::optional<double> value = numberIn(next());
    if (!value)
        m_at = start;
    return value;
}

QByteArrayView Words::line()
{
    const QByteArrayView text(m_at, std::find_if(m_at, m_end, [](char c) { return c == '\n' || c == '\r'; }));
    m_at = text.end();
    for (const char lineBreak : {'\r', '\n'})
        if (m_at != m_end && *m_at == lineBreak)
            ++m_at;
    return text;
}

std::optional<double> numberIn(QByteArrayView word)
{
    if (word.isEmpty())
        return {};
    double value = 0;
    const auto [end, error] = std::from_chars(word.begin() + word.startsWith('+'), word.end(), value);
    if (end == word.end() && error == std::errc())
        return value;
    if (end != word.end() && *end == ',')
        return numberIn(word.toByteArray().replace(',', '.'));
    // Microsoft's C library once wrote NaN as "1.#QNAN" or "-1.#IND".
    return end != word.end() && *end == '#' && error == std::errc() ? std::optional(std::nan("")) : std::nullopt;
}

QString nameIn(QByteArrayView text)
{
    return QString::fromUtf8(asUtf8(text.toByteArray().replace('\0', ' '))).trimmed();
}

} // namespace lampwright
