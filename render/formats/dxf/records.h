#pragma once

#include "render/scene/error.h"
#include "render/scene/geometry.h"

#include <string_view>
#include <vector>

// The syntax of a text DXF file: pairs of lines, a code and a value. Everything here throws Error.

namespace lampwright::dxf {

struct Group {
    int code;
    std::string_view value;
    qint64 line; ///< Of the value.

    double number() const;
    int integer() const;
};

/// An entity, a table's entry or a section's head: the groups from one code 0 to the next.
struct Record {
    std::string_view type;
    std::vector<Group> groups;

    /// Each is the first with that code.
    std::string_view text(int code) const;
    double number(int code, double absent = 0) const;
    int integer(int code, int absent = 0) const;
    bool has(int code) const;
    dvec2 point(int code) const { return {number(code), number(code + 10)}; }

    std::vector<double> numbers(int code) const;
    std::vector<dvec2> points(int code) const;
};

class RecordReader {
public:
    /// `text` must outlive the records.
    explicit RecordReader(std::string_view text);

    /// False at the end of the file.
    bool read(Record& record);
    double fractionRead() const { return static_cast<double>(m_place) / static_cast<double>(m_text.size()); }

private:
    std::string_view nextLine();
    std::optional<Group> nextGroup();

    std::string_view m_text;
    size_t m_place = 0;
    qint64 m_line = 0;
    std::optional<Group> m_head;
};

} // namespace lampwright::dxf
