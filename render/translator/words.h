#pragma once

#include <QByteArray>

#include <optional>

namespace lampwright {

/// Steps through text without copying it.
class Words {
public:
    explicit Words(QByteArrayView text) : m_at(text.begin()), m_end(text.end()) {}

    /// Empty at the end.
    QByteArrayView next()
    {
        while (m_at != m_end && isBlank(*m_at))
            ++m_at;
        const char* start = m_at;
        while (m_at != m_end && !isBlank(*m_at))
            ++m_at;
        return {start, m_at};
    }

    /// The next word, if it is a number. Any other is left where it is.
    std::optional<double> number();

    /// Up to the next line break of any system, which is passed over.
    QByteArrayView line();

    QByteArrayView rest() const { return {m_at, m_end}; }
    bool atEnd() const { return m_at == m_end; }

private:
    static bool isBlank(char c) { return static_cast<uchar>(c) <= ' '; }

    const char* m_at;
    const char* m_end;
};

/// With a point or a decimal comma.
std::optional<double> numberIn(QByteArrayView word);

/// Whatever the letter case.
inline bool isWord(QByteArrayView word, QByteArrayView wanted)
{
    return word.size() == wanted.size() && word.compare(wanted, Qt::CaseInsensitive) == 0;
}

/// A name in UTF-8 or Latin-1, without the blanks round it.
QString nameIn(QByteArrayView text);

} // namespace lampwright
