#include "render/formats/lamp/json.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"

#include <QSet>

#include <nlohmann/json.hpp>

namespace lampwright {
namespace {

/// Counts the lines that the parser has read, which it does not tell.
struct LineCounter {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    const char* at;
    int* line;

    char operator*() const { return *at; }
    LineCounter& operator++()
    {
        *line += *at++ == '\n';
        return *this;
    }
    bool operator==(const LineCounter&) const = default;
};

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    Json build(const QByteArray& bytes)
    {
        nlohmann::json::sax_parse(LineCounter{bytes.begin(), &m_line}, LineCounter{bytes.end(), &m_line}, this);
        return std::move(m_open.front().items.front());
    }

    bool null() override { return add({.text = "null"}); }
    bool boolean(bool value) override
    {
        return add({.type = Json::Type::Bool, .number = value ? 1.0 : 0.0, .text = value ? "true" : "false"});
    }
    bool number_integer(number_integer_t value) override
    {
        return number_float(static_cast<double>(value), std::to_string(value));
    }
    bool number_unsigned(number_unsigned_t value) override
    {
        return number_float(static_cast<double>(value), std::to_string(value));
    }
    bool number_float(double value, const std::string& text) override
    {
        // The parser has swapped the point for the C locale's.
        return add({.type = Json::Type::Number, .number = value, .text = QByteArray(text.c_str()).replace(',', '.')});
    }
    bool string(std::string& text) override
    {
        return add({.type = Json::Type::Text, .text = QByteArray::fromStdString(text)});
    }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(size_t /*size*/) override { return open(Json::Type::Map); }
    bool start_array(size_t /*size*/) override { return open(Json::Type::List); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool key(std::string& name) override
    {
        m_key = QString::fromStdString(name);
        m_keyLine = m_line;
        return true;
    }
    bool parse_error(size_t /*position*/, const std::string& /*token*/, const nlohmann::json::exception& error) override
    {
        const QString cause = QString::fromUtf8(error.what()).section("] ", 1).remove("parse error at ").left(300);
        throw Error(cause.startsWith("line") ? cause : QString("line %1: %2").arg(m_line).arg(cause));
    }

private:
    Json placed(Json value)
    {
        checkLimit(++m_count, limits::jsonValues, "values");
        value.line = m_open.back().type == Json::Type::Map ? m_keyLine : m_line;
        value.key = std::exchange(m_key, {});
        return value;
    }
    bool add(Json value)
    {
        m_open.back().items.push_back(placed(std::move(value)));
        return true;
    }
    bool open(Json::Type type)
    {
        checkLimit(std::ssize(m_open), limits::nesting, "levels of nesting");
        m_open.push_back(placed({.type = type}));
        return true;
    }
    bool close()
    {
        Json finished = std::move(m_open.back());
        m_open.pop_back();
        QSet<QStringView> keys;
        for (const Json& item : finished.items) {
            if (finished.type != Json::Type::Map)
                break;
            if (keys.contains(item.key))
                throw Error(QString("line %1: \"%2\" is given twice").arg(item.line).arg(item.key));
            keys.insert(item.key);
        }
        m_open.back().items.push_back(std::move(finished));
        return true;
    }

    std::vector<Json> m_open{1};
    QString m_key;
    int m_line = 1;
    int m_keyLine = 1;
    qint64 m_count = 0;
};

} // namespace

const Json* Json::find(const QString& name) const
{
    const auto found = std::ranges::find(items, name, &Json::key);
    return found == items.end() ? nullptr : &*found;
}

QByteArray Json::written() const
{
    if (type != Type::List && type != Type::Map)
        return type == Type::Text ? jsonString(text) : text;
    QByteArrayList parts;
    for (const Json& item : items)
        parts << (type == Type::Map ? jsonString(item.key.toUtf8()) + ": " + item.written() : item.written());
    return type == Type::Map ? '{' + parts.join(", ") + '}' : '[' + parts.join(", ") + ']';
}

Json parseJson(const QByteArray& bytes)
{
    return TreeBuilder().build(asUtf8(bytes));
}

QByteArray jsonString(const QByteArray& text)
{
    return QByteArray::fromStdString(
        nlohmann::json(text.toStdString()).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

} // namespace lampwright
