#include "render/formats/ifc/step.h"

#include "render/formats/files.h"
#include "render/formats/ifc/effort.h"

#include <charconv>

namespace lampwright::ifc {
namespace {

constexpr std::string_view lastStatement = "END-ISO-10303-21";
constexpr qint64 mostEntities = 40'000'000;
constexpr double largestNumber = 1e13; // Millimetres far beyond any survey grid.

/// Takes the first member, and its comma, off the text of a list.
std::string_view takeMember(std::string_view& list)
{
    size_t end = 0;
    for (int depth = 0; end < list.size() && (list[end] != ',' || depth > 0); ++end) {
        if (list[end] == '\'')
            end = std::min(list.find('\'', end + 1), list.size() - 1);
        else
            depth += (list[end] == '(') - (list[end] == ')');
    }
    spend(10 + end / 4);
    const std::string_view member = list.substr(0, end);
    list.remove_prefix(std::min(end + 1, list.size()));
    return member;
}

/// Undoes the escapes with which STEP spells letters beyond ASCII.
QString unescaped(QStringView text)
{
    QString plain;
    while (!text.isEmpty()) {
        qsizetype used = 1;
        if (text.startsWith(u"\\X2\\") || text.startsWith(u"\\X4\\")) {
            const int digits = text[2] == '2' ? 4 : 8;
            for (used = 4; used + digits <= text.size() && text[used] != '\\'; used += digits)
                plain += QStringView(QChar::fromUcs4(std::min(text.mid(used, digits).toUInt(nullptr, 16), 0x10FFFFU)));
            used += 4;
        } else if (text.startsWith(u"\\X\\") && text.size() > 4) {
            // ArchiCAD for the Mac writes Mac Roman, whose letters stand where Latin-1 has none.
            const ushort code = text.mid(3, 2).toUShort(nullptr, 16);
            plain += code >= 128 && code < 160 ? QChar(u"ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü"[code - 128]) : QChar(code);
            used = 5;
        } else if (text.startsWith(u"\\S\\") && text.size() > 3) {
            plain += QChar(text[3].cell() + 128);
            used = 4;
        } else if (text.startsWith(u"\\P") && text.size() > 3 && text[3] == '\\') {
            used = 4;
        } else {
            plain += text[0];
            used = text.startsWith(u"''") || text.startsWith(u"\\\\") ? 2 : 1;
        }
        text = text.mid(std::min(used, text.size()));
    }
    return plain;
}

} // namespace

QString Node::typeText() const
{
    return QString::fromLatin1(QByteArrayView(m_type.substr(0, 80)));
}

Node Node::parsed(std::string_view text) const
{
    Node node;
    if (text.empty() || text[0] == '$' || text[0] == '*')
        return node;
    if (text[0] == '#') {
        quint64 id = 0;
        std::from_chars(text.data() + 1, text.data() + text.size(), id);
        return m_file->entity(id);
    }
    node.m_file = m_file;
    node.m_kind = Kind::Single;
    node.m_text = text;
    if (const size_t open = text.back() == ')' ? text.find('(') : text.npos; open != text.npos) {
        node.m_type = text.substr(0, open);
        node.m_text = text.substr(open + 1, text.size() - open - 2);
        node.m_kind = open == 0 ? Kind::List : Kind::Single;
        if (open > 0 && node.m_text.starts_with('(') && node.m_text.ends_with(')')) {
            node.m_text = node.m_text.substr(1, node.m_text.size() - 2);
            node.m_kind = Kind::List;
        }
    }
    return node;
}

void Node::requireList() const
{
    if (m_kind != Kind::List)
        throw unknown();
}

Error Node::unknown() const
{
    return Error(m_kind == Kind::Dangling ? "the file lacks an entity that it refers to"
                 : m_kind == Kind::Unset  ? "the file lacks a value that is needed"
                 : m_type.empty()         ? "a value is of the wrong kind"
                                          : typeText() + " is not read");
}

Node Node::operator[](size_t index) const
{
    requireList();
    std::string_view rest = m_text;
    for (; index > 0 && !rest.empty(); --index)
        takeMember(rest);
    return parsed(takeMember(rest));
}

std::vector<Node> Node::items() const
{
    std::vector<Node> members;
    if (*this)
        requireList();
    for (std::string_view rest = m_text; !rest.empty();) {
        spend(20);
        members.push_back(parsed(takeMember(rest)));
    }
    return members;
}

bool Node::isNumber() const
{
    return m_kind == Kind::Single && !m_text.empty() && std::string_view("0123456789+-").find(m_text[0]) != m_text.npos;
}

double Node::number() const
{
    if (m_kind != Kind::Single)
        throw unknown();
    double value = 0;
    const char* last = m_text.data() + m_text.size();
    const auto [end, problem] = std::from_chars(m_text.data() + m_text.starts_with('+'), last, value);
    if (problem != std::errc() || end != last || !(std::abs(value) < largestNumber))
        throw Error("a number is malformed or out of range");
    return value;
}

size_t Node::count(size_t most) const
{
    const double value = number();
    if (value < 1 || value > static_cast<double>(most))
        throw Error("an index or count is out of range");
    return static_cast<size_t>(value);
}

double Node::metres() const
{
    const double value = number();
    return value * m_file->metresPerUnit;
}

double Node::radians() const
{
    const double value = number();
    return value * m_file->radiansPerUnit;
}

bool Node::says(std::string_view name) const
{
    return m_text.size() == name.size() + 2 && m_text[0] == '.' && m_text.substr(1, name.size()) == name;
}

QString Node::text() const
{
    constexpr size_t longest = 1000;
    if (m_kind != Kind::Single || m_text.size() < 2 || m_text[0] != '\'')
        return {};
    const std::string_view raw = m_text.substr(1, std::min(m_text.size() - 2, longest));
    spend(100 + 10 * raw.size());
    QString plain = unescaped(QString::fromUtf8(asUtf8(QByteArrayView(raw).toByteArray())));
    plain.removeIf([](QChar letter) { return letter.category() == QChar::Other_Control; });
    return QString::fromUtf8(plain.toUtf8()).simplified(); // Without halves of surrogate pairs.
}

StepFile::StepFile(QByteArrayView bytes, const Progress& progress)
{
    const std::string_view source(bytes.data(), bytes.size());
    if (!bytes.first(std::min<qsizetype>(bytes.size(), 65536)).toByteArray().toUpper().contains("ISO-10303-21"))
        throw Error(source.substr(0, 1000).find("<?xml") != source.npos
                        ? "it is ifcXML, which is not read; export it as plain .ifc"
                        : "it is not IFC, for it does not start with \"ISO-10303-21\"");
    m_text.reserve(source.size());
    size_t start = 0;
    size_t nextReport = 0;
    bool isInString = false;
    bool isClosed = false;
    for (size_t at = 0; at < source.size() && !isClosed; ++at) {
        if (at >= nextReport) {
            progress.report(static_cast<double>(at) / static_cast<double>(source.size()));
            nextReport = at + (1 << 20);
        }
        const char letter = source[at];
        if (letter == '\'') {
            // In \S\' the apostrophe is half of another letter, and some writers do not double it.
            const bool isHalf = isInString && m_text.ends_with("\\S\\") && at + 1 < source.size() &&
                                std::string_view("',)").find(source[at + 1]) == source.npos;
            isInString = isHalf || !isInString;
            m_text.append(isHalf ? 2 : 1, letter);
        } else if (isInString) {
            if (letter != '\n' && letter != '\r')
                m_text += letter;
        } else if (letter == ';') {
            isClosed = !addStatement(start);
            start = m_text.size();
        } else if (letter == '/' && source.substr(at, 2) == "/*") {
            at = std::min(source.find("*/", at + 2), source.size()) + 1;
        } else if (letter > ' ' && letter < 127) {
            m_text += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
        }
    }
    if (!isClosed && std::string_view(m_text).substr(start) != lastStatement)
        throw Error("it is cut short, for it does not close with \"END-ISO-10303-21\"");
    if (!std::ranges::is_sorted(m_records, {}, &Record::id))
        std::ranges::stable_sort(m_records, {}, &Record::id);
    if (const auto twin = std::ranges::adjacent_find(m_records, {}, &Record::id); twin != m_records.end())
        throw Error(QString("it has two entities numbered #%1").arg(twin->id));
}

/// False for the one that ends the file.
bool StepFile::addStatement(size_t start)
{
    const std::string_view statement = std::string_view(m_text).substr(start);
    if (statement.starts_with("FILE_SCHEMA"))
        m_schema = QString::fromLatin1(QByteArrayView(statement.substr(0, 80))).section('\'', 1, 1).toUpper();
    if (!statement.starts_with('#'))
        return statement != lastStatement;
    quint64 id = 0;
    const size_t equals =
        std::from_chars(statement.data() + 1, statement.data() + statement.size(), id).ptr - statement.data();
    const size_t open = statement.find('(');
    if (open == statement.npos || statement[equals] != '=' || statement.back() != ')')
        throw Error(QString("the entity #%1 is malformed").arg(id));
    checkLimit(std::ssize(m_records) + 1, mostEntities, "entities");
    m_records.push_back({id, quint32(start + equals + 1), quint32(start + open), quint32(m_text.size() - 1)});
    return true;
}

Node StepFile::at(size_t index) const
{
    const Record& record = m_records[index];
    Node node;
    node.m_file = this;
    node.m_kind = Node::Kind::List;
    node.m_id = record.id;
    node.m_type = {m_text.data() + record.start, record.open - record.start};
    node.m_text = {m_text.data() + record.open + 1, record.close - record.open - 1};
    return node;
}

Node StepFile::entity(quint64 id) const
{
    const auto found = std::ranges::lower_bound(m_records, id, {}, &Record::id);
    if (found != m_records.end() && found->id == id)
        return at(found - m_records.begin());
    Node node;
    node.m_kind = Node::Kind::Dangling;
    return node;
}

} // namespace lampwright::ifc
