#include "render/formats/dxf/records.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"

#include <charconv>

namespace lampwright::dxf {
namespace {

constexpr int commentCode = 999;

template <typename Number>
std::optional<Number> parsed(std::string_view text)
{
    if (text.starts_with('+'))
        text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

Error misplaced(qint64 line, std::string_view text, const char* wanted)
{
    return Error(QString("line %1: \"%2\" stands where %3 should")
                     .arg(QString::number(line), QString::fromUtf8(text.substr(0, 40)), wanted));
}

} // namespace

double Group::number() const
{
    const std::optional<double> number = parsed<double>(value);
    if (!number || !std::isfinite(*number))
        throw misplaced(line, value, "a number");
    return *number;
}

int Group::integer() const
{
    return static_cast<int>(std::clamp(number(), -2e9, 2e9));
}

bool Record::has(int code) const
{
    return std::ranges::find(groups, code, &Group::code) != groups.end();
}

std::string_view Record::text(int code) const
{
    const auto found = std::ranges::find(groups, code, &Group::code);
    return found == groups.end() ? std::string_view() : found->value;
}

double Record::number(int code, double absent) const
{
    const auto found = std::ranges::find(groups, code, &Group::code);
    return found == groups.end() ? absent : found->number();
}

int Record::integer(int code, int absent) const
{
    const auto found = std::ranges::find(groups, code, &Group::code);
    return found == groups.end() ? absent : found->integer();
}

std::vector<double> Record::numbers(int code) const
{
    std::vector<double> all;
    for (const Group& group : groups)
        if (group.code == code)
            all.push_back(group.number());
    return all;
}

std::vector<dvec2> Record::points(int code) const
{
    std::vector<dvec2> all;
    for (const Group& group : groups) {
        if (group.code == code)
            all.emplace_back(group.number(), 0);
        else if (group.code == code + 10 && !all.empty())
            all.back().y = group.number();
    }
    return all;
}

RecordReader::RecordReader(std::string_view text) : m_text(text)
{
    try {
        m_head = nextGroup();
    } catch (const Error& error) {
        throw Error("it is not a DXF drawing: " + error.message());
    }
    if (!m_head || m_head->code != 0 || m_head->value != "SECTION")
        throw Error("it is not a DXF drawing, which begins with a SECTION");
}

bool RecordReader::read(Record& record)
{
    if (!m_head || m_head->value == "EOF")
        return false;
    record.type = m_head->value;
    record.groups.clear();
    for (m_head = nextGroup(); m_head && m_head->code != 0; m_head = nextGroup()) {
        record.groups.push_back(*m_head);
        checkLimit(std::ssize(record.groups), limits::planPoints, "values in one entity");
    }
    return true;
}

std::string_view RecordReader::nextLine()
{
    size_t end = m_place;
    while (end < m_text.size() && m_text[end] != '\n' && m_text[end] != '\r')
        ++end;
    const std::string_view line = m_text.substr(m_place, end - m_place);
    m_place = std::min(end + (m_text.substr(end).starts_with("\r\n") ? 2 : 1), m_text.size());
    ++m_line;
    return line;
}

std::optional<Group> RecordReader::nextGroup()
{
    const auto trimmed = [](std::string_view text) {
        const QByteArrayView view = QByteArrayView(text).trimmed();
        return std::string_view(view.data(), view.size());
    };
    while (m_place < m_text.size()) {
        const std::string_view first = trimmed(nextLine());
        if (first.empty())
            continue;
        const std::optional<int> code = parsed<int>(first);
        if (!code)
            throw misplaced(m_line, first, "a group code");
        const std::string_view value = nextLine();
        // A long text comes in pieces of code 3, which may end in a space.
        if (*code != commentCode)
            return Group{*code, *code == 1 || *code == 3 ? value : trimmed(value), m_line};
    }
    return {};
}

} // namespace lampwright::dxf
