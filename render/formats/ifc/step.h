#pragma once

#include "render/scene/error.h"

#include <string_view>
#include <vector>

namespace lampwright::ifc {

class StepFile;

/// An entity, a list or a single value of a StepFile, parsed as it is asked for. References are followed unseen.
/// Asking for what it is not throws Error.
class Node {
public:
    Node() = default;

    /// False for an attribute that is unset or that the entity's schema does not have.
    explicit operator bool() const { return m_kind != Kind::Unset; }

    /// An entity's number in the file; else 0.
    quint64 id() const { return m_id; }
    /// In capitals, of an entity or of a value such as IFCPARAMETERVALUE(0.5); else empty.
    std::string_view type() const { return m_type; }
    QString typeText() const;
    template <typename... Names>
    bool is(const Names&... types) const
    {
        return ((m_type == std::string_view(types)) || ...);
    }

    /// An entity's attribute or a list's member, from 0.
    Node operator[](size_t index) const;
    /// The members of a list; none if it is unset.
    std::vector<Node> items() const;

    bool isList() const { return m_kind == Kind::List; }
    bool isNumber() const;
    double number() const;
    double number(double ifUnset) const { return *this ? number() : ifUnset; }
    /// A whole number from 1 to `most`.
    size_t count(size_t most) const;
    double metres() const;
    double metres(double ifUnset) const { return *this ? metres() : ifUnset; }
    double radians() const;

    /// Whether it is the enumerator .NAME.
    bool says(std::string_view name) const;
    bool isFalse() const { return says("F"); }
    /// Empty for anything but a string.
    QString text() const;

    /// The Error for an entity of a type that is not read where it stands.
    Error unknown() const;

private:
    friend class StepFile;
    enum class Kind { Unset, Dangling, Single, List };

    Node parsed(std::string_view text) const;
    void requireList() const;

    const StepFile* m_file = nullptr;
    Kind m_kind = Kind::Unset;
    quint64 m_id = 0;
    std::string_view m_type;
    std::string_view m_text; ///< Without a list's brackets.
};

/// The entities of an ISO 10303-21 exchange file. It knows no schema.
class StepFile {
public:
    /// Throws Error and Cancelled.
    StepFile(QByteArrayView bytes, const Progress& progress);
    StepFile(const StepFile&) = delete;

    const QString& schema() const { return m_schema; }
    size_t size() const { return m_records.size(); }
    /// In the order of their numbers.
    Node at(size_t index) const;

    double metresPerUnit = 1;
    double radiansPerUnit = 1;

private:
    friend class Node;
    struct Record {
        quint64 id;
        quint32 start; ///< Of its type.
        quint32 open;
        quint32 close;
    };

    bool addStatement(size_t start);
    Node entity(quint64 id) const;

    std::string m_text; ///< Without comments and spaces, and in capitals outside strings.
    std::vector<Record> m_records;
    QString m_schema;
};

} // namespace lampwright::ifc
