#include "render/translator/fbx/records.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"
#include "render/translator/words.h"

#include <QtEndian>

#include <charconv>

namespace lampwright::fbx {
namespace {

constexpr QByteArrayView binaryMagic("Kaydara FBX Binary");

void checkVersion(qint64 version)
{
    if (version > 0 && version < 7000)
        throw Error("it is in the FBX format of 2010 or before, which is not read; save it as FBX 2011 or later");
}

Value numberValue(double number)
{
    return {.integer = std::abs(number) < 9e18 ? static_cast<qint64>(number) : 0, .number = number};
}

Value integerValue(qint64 integer)
{
    return {.integer = integer, .number = static_cast<double>(integer)};
}

class BinaryParser {
public:
    explicit BinaryParser(QByteArrayView bytes) : m_bytes(bytes)
    {
        take(23);
        const auto version = read<quint32>();
        checkVersion(version);
        m_isWide = version >= 7500;
    }

    /// Up to the record of zeros that closes a list, or to its parent's end.
    void readChildren(Record& parent, qint64 parentEnd, int depth)
    {
        checkLimit(depth, limits::nesting, "levels of records");
        while (m_at != parentEnd) {
            const qint64 end = length();
            const qint64 valueCount = length();
            length();
            const QByteArrayView name = take(read<quint8>());
            if (end == 0)
                return;
            Record& record = parent.children.emplace_back(Record{name});
            for (qint64 i = 0; i < valueCount; ++i)
                record.values.push_back(readValue());
            if (m_at < end)
                readChildren(record, end, depth + 1);
            if (m_at > end)
                throw damage();
            take(end - m_at);
        }
    }

private:
    Error damage() const { return Error(QString("it is damaged or cut short, at byte %1").arg(m_at)); }

    QByteArrayView take(qint64 count)
    {
        if (count < 0 || count > m_bytes.size() - m_at)
            throw damage();
        return m_bytes.sliced(std::exchange(m_at, m_at + count), count);
    }

    template <typename T>
    T read()
    {
        return qFromLittleEndian<T>(take(sizeof(T)).data());
    }

    qint64 length() { return m_isWide ? read<qint64>() : qint64(read<quint32>()); }

    Value readValue()
    {
        using enum Value::Kind;
        switch (const char type = take(1)[0]) {
        case 'B':
        case 'C':
        case 'Z':
            return integerValue(read<quint8>());
        case 'Y':
            return integerValue(read<qint16>());
        case 'I':
            return integerValue(read<qint32>());
        case 'L':
            return integerValue(read<qint64>());
        case 'F':
            return numberValue(read<float>());
        case 'D':
            return numberValue(read<double>());
        case 'S':
        case 'R':
            return {.kind = type == 'S' ? Text : Bytes, .text = take(read<quint32>())};
        case 'b':
        case 'c':
        case 'i':
        case 'l':
        case 'f':
        case 'd': {
            const qint64 count = read<quint32>();
            const Value::Kind kind = read<quint32>() == 0 ? Array : ZippedArray;
            return {.kind = kind, .itemType = type, .integer = count, .text = take(read<quint32>())};
        }
        default:
            throw damage();
        }
    }

    QByteArrayView m_bytes;
    qint64 m_at = 0;
    bool m_isWide = false;
};

class TextParser {
public:
    explicit TextParser(QByteArrayView text) : m_text(text), m_at(text.startsWith("\xEF\xBB\xBF") ? 3 : 0) {}

    void readChildren(Record& parent, int depth)
    {
        checkLimit(depth, limits::nesting, "levels of records");
        for (char next = peek(); next != (depth == 0 ? '\0' : '}'); next = peek()) {
            if (next == '{' && !parent.children.empty()) {
                ++m_at;
                readChildren(parent.children.back(), depth + 1);
                ++m_at;
                continue;
            }
            const QByteArrayView word = next == '"' ? QByteArrayView() : takeWord();
            if (m_text.sliced(m_at).startsWith(':')) {
                ++m_at;
                parent.children.push_back({word});
            } else if (parent.children.empty() || (word.isEmpty() && next != '"')) {
                throw damage();
            } else {
                parent.children.back().values.push_back(readValue(word));
            }
        }
    }

private:
    Error damage() const
    {
        return Error(
            QString("it is damaged, cut short or not FBX, at line %1").arg(m_text.first(m_at).count('\n') + 1));
    }

    static bool parts(char c) { return static_cast<uchar>(c) <= ' ' || c == ','; }

    /// The next character that means anything; zero at the end.
    char peek()
    {
        while (m_at < m_text.size() && (parts(m_text[m_at]) || m_text[m_at] == ';'))
            m_at += m_text[m_at] == ';' ? Words(m_text.sliced(m_at)).line().size() : 1;
        return m_at < m_text.size() ? m_text[m_at] : '\0';
    }

    QByteArrayView takeWord()
    {
        const QByteArrayView rest = m_text.sliced(m_at);
        const QByteArrayView word(rest.begin(), std::ranges::find_if(rest, [](char c) {
                                      return parts(c) || c == ':' || c == '{' || c == '}' || c == '"' || c == ';';
                                  }));
        m_at += word.size();
        return word;
    }

    /// Also passes over `last`.
    QByteArrayView takeUntil(char last)
    {
        const qsizetype end = m_text.indexOf(last, m_at);
        if (end < 0)
            throw damage();
        const qsizetype start = std::exchange(m_at, end + 1);
        return m_text.sliced(start, end - start);
    }

    Value readValue(QByteArrayView word)
    {
        if (word.isEmpty()) {
            ++m_at;
            return {.kind = Value::Kind::Text, .text = takeUntil('"')};
        }
        if (word.startsWith('*')) { // As in "*3 { a: 1,2,3 }".
            const QByteArrayView body = takeUntil('}');
            const qsizetype colon = body.indexOf(':');
            return {.kind = Value::Kind::TextArray, .text = body.sliced(colon < 0 ? body.size() : colon + 1)};
        }
        qint64 integer = 0;
        if (const auto [end, error] = std::from_chars(word.begin(), word.end(), integer);
            end == word.end() && error == std::errc())
            return integerValue(integer);
        const std::optional<double> number = numberIn(word);
        return number ? numberValue(*number) : Value{.kind = Value::Kind::Text, .text = word};
    }

    QByteArrayView m_text;
    qsizetype m_at;
};

std::vector<double> numbersOfText(QByteArrayView text)
{
    std::vector<double> numbers;
    const QByteArray spaced = text.toByteArray().replace(',', ' ');
    Words words(spaced);
    for (QByteArrayView word = words.next(); !word.isEmpty(); word = words.next()) {
        if (word.startsWith(';'))
            words.line();
        else
            numbers.push_back(numberIn(word).value_or(std::nan("")));
    }
    return numbers;
}

template <typename T>
std::vector<double> numbersOfArray(const Value& array)
{
    const qint64 size = array.integer * qint64(sizeof(T));
    QByteArrayView data = array.text;
    QByteArray unpacked;
    constexpr qint64 bestRatio = 1032; // Of deflate.
    if (array.kind == Value::Kind::ZippedArray && size > 0 &&
        size <= std::min<qint64>(bestRatio * data.size(), limits::modelBytes)) {
        QByteArray packed(4, 0);
        qToBigEndian(static_cast<quint32>(size), packed.data());
        unpacked = qUncompress(packed.append(data));
        data = unpacked;
    }
    if (data.size() < size)
        throw Error("one of its arrays is damaged");
    std::vector<double> numbers(array.integer);
    for (size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = static_cast<double>(qFromLittleEndian<T>(data.data() + i * sizeof(T)));
    return numbers;
}

} // namespace

const Record& Record::operator[](QByteArrayView child) const
{
    static const Record none;
    const auto found = std::ranges::find(children, child, &Record::name);
    return found == children.end() ? none : *found;
}

const Value& Record::value(size_t index) const
{
    static const Value none;
    return index < values.size() ? values[index] : none;
}

std::vector<double> Record::numbers() const
{
    if (value().kind == Value::Kind::TextArray)
        return numbersOfText(value().text);
    switch (value().itemType) {
    case 'd':
        return numbersOfArray<double>(value());
    case 'f':
        return numbersOfArray<float>(value());
    case 'l':
        return numbersOfArray<qint64>(value());
    case 'i':
        return numbersOfArray<qint32>(value());
    case 0: {
        std::vector<double> listed(values.size());
        std::ranges::transform(values, listed.begin(), &Value::number);
        return listed;
    }
    default:
        return numbersOfArray<quint8>(value());
    }
}

std::vector<int> Record::integers() const
{
    const std::vector<double> all = numbers();
    std::vector<int> whole(all.size());
    std::ranges::transform(all, whole.begin(), [](double number) {
        return std::abs(number) < 2e9 ? static_cast<int>(number) : std::numeric_limits<int>::max();
    });
    return whole;
}

Record parse(const QByteArray& bytes)
{
    Record root;
    if (bytes.startsWith(binaryMagic))
        BinaryParser(bytes).readChildren(root, -1, 0);
    else
        TextParser(bytes).readChildren(root, 0);
    checkVersion(root["FBXHeaderExtension"]["FBXVersion"].value().integer);
    return root;
}

} // namespace lampwright::fbx
