#include "render/formats/dxf/words.h"

#include "render/formats/dxf/shapes.h"

#include <QRegularExpression>
#include <QStringDecoder>

namespace lampwright::dxf {
namespace {

constexpr size_t longestText = 1000;

QRegularExpression anyCase(const char* pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption |
                                           QRegularExpression::UseUnicodePropertiesOption);
}

/// Without the name of the drawing that it was taken from, and with only spaces between its words.
QString wordsOf(const QString& name)
{
    static const QRegularExpression noise = anyCase(R"(^.*(\$\d+\$|\|)|\P{L})");
    return QString(name).replace(noise, " ");
}

QString withoutFormatting(QString text, bool isParagraphs)
{
    static const QRegularExpression codes(R"(\\[ACFHQTWcfp][^;]*;|\\[LlOoKk]|(?<!\\)[{}])");
    static const QRegularExpression stacked(R"(\\S([^;^]*)\^? ?([^;]*);)");
    static const QRegularExpression escaped(R"(\\([\\{}]))");
    static const QRegularExpression lining = anyCase("%%[uok]");
    if (isParagraphs)
        text.replace("\\P", "\n").replace("\\~", " ").replace(stacked, "\\1\\2").remove(codes).replace(escaped, "\\1");
    text.remove(lining).replace("^J", "\n").replace("^I", " ");
    for (const auto& [code, sign] : {std::pair("%%d", "°"), {"%%p", "±"}, {"%%c", "⌀"}, {"%%%", "%"}})
        text.replace(code, sign, Qt::CaseInsensitive);
    return text.trimmed();
}

} // namespace

QString decoded(std::string_view text, std::string_view codePage)
{
    const QByteArrayView bytes(text.substr(0, longestText));
    QString result = QString::fromUtf8(bytes);
    if (!QByteArrayView(text).isValidUtf8()) {
        const QByteArray number = QByteArrayView(codePage).toByteArray().toUpper().replace("ANSI_", "").trimmed();
        QStringDecoder decoder(QByteArray("windows-" + number).constData());
        result = decoder.isValid() ? decoder(bytes) : QString::fromLatin1(bytes);
    }
    static const QRegularExpression escape(R"(\\U\+([0-9A-Fa-f]{4}))");
    for (auto match = escape.match(result); match.hasMatch(); match = escape.match(result))
        result.replace(match.capturedStart(), match.capturedLength(), QChar(match.captured(1).toUShort(nullptr, 16)));
    return result;
}

std::optional<Drawing::Label> labelOf(const Record& entity, std::string_view codePage)
{
    const bool isParagraphs = entity.type == "MTEXT";
    const bool isAttribute = entity.type == "ATTRIB";
    if (isAttribute ? entity.integer(70) & 1 : !isParagraphs && entity.type != "TEXT")
        return {};
    std::string text;
    for (const Group& group : entity.groups)
        if (group.code == 3 && isParagraphs)
            text += group.value;
    text += entity.text(1);
    Drawing::Label label{withoutFormatting(decoded(text, codePage), isParagraphs), entity.point(10), entity.number(40)};
    if (label.text.isEmpty())
        return {};

    // A little way into the text, since its anchor may lie on a wall.
    const int attachment = std::clamp(entity.integer(71, 1), 1, 9) - 1;
    const int across = isParagraphs ? attachment % 3 : entity.integer(72);
    const int upright = isParagraphs ? 3 - attachment / 3 : entity.integer(isAttribute ? 74 : 73);
    const double angle = isParagraphs && entity.has(11) ? std::atan2(entity.number(21), entity.number(11))
                                                        : glm::radians(entity.number(50));
    const dvec2 along = label.height * dvec2(std::cos(angle), std::sin(angle));
    const bool isFitted = across == 3 || across == 5;
    if (!isParagraphs && (across != 0 || upright != 0) && entity.has(11))
        label.position = mix(label.position, entity.point(11), isFitted ? 0.5 : 1);
    const double inwards = std::min(0.35 * static_cast<double>(label.text.size()), 2.0);
    label.position += along * (across == 0 ? inwards : across == 2 ? -inwards : 0);
    label.position += quarterTurned(along) * (upright == 3 ? -0.5 : upright == 2 || across == 4 ? 0 : 0.5);
    if (!isParagraphs)
        label.position = placed(planeOf(entity), label.position);
    return label;
}

LineRole roleNamed(const QString& name)
{
    using enum LineRole;
    // The first that matches holds: "wall dimensions" are no walls, and "window frames" no title frame.
    static const std::vector<std::pair<LineRole, QRegularExpression>> patterns{
        {Other,
         anyCase(R"(\bdim|bema|anno|te?xt|\bnote|\biden|\btags?\b|label|beschrift|stempel|\bstem\b|found|\bfoot|)"
                 R"(fundament|header|lintel|sturz|\bdemo\b|demoli|abbruch|outdoor)")},
        {Door, anyCase(R"((?<!in)door|t(ü|ue)r|\btur(en)?\b|\bportes?\b|puerta|deur)")},
        {Window, anyCase(R"(window|glaz|glas|curtain ?wall|\bcwmg\b|fenster|fen[eê]tre|ventana|finestr)")},
        {Opening, anyCase(R"(opening|\bopng\b|(ö|oe)ffnung)")},
        {Wall, anyCase(R"(wall|wand|w(ä|ae)nde|mauer|\bmur[soi]{0,2}\b|pared|muur|cloison|partition|\bcols?\b|column|)"
                       R"(st(ü|ue)tze)")},
        {Other, anyCase(R"(furn|m(ö|oe|o)bel|mobili|mueble|einricht|\bcase|fixt|equip|eqpm|sanit|plumb|ele[ck]|light|)"
                        R"(leucht|desk|chair|\btable|tisch|stuhl|schrank|grid|\bax[ei]s|achs|raster|hatch|patt|)"
                        R"(schraff|slab|beam|joist|truss|roof|dach|ceil|clng|decke|stair|strs|trepp|title|ttlb|frame|)"
                        R"(border|rahmen|plankopf|defpoints|view ?port|\bsite\b|\btrees?\b|north)")},
        {Room, anyCase(R"(room|space|\bspce?\b|\bareas?\b|raum|r(ä|ae)ume|pi[eè]ce|\blocal)")},
    };
    const QString words = wordsOf(name);
    for (const auto& [role, pattern] : patterns)
        if (words.contains(pattern))
            return role;
    return Unknown;
}

bool namesRooms(const QString& layer)
{
    static const QRegularExpression pattern = anyCase(R"(room|space|\barea|raum|r(ä|ae)ume)");
    return wordsOf(layer).contains(pattern);
}

bool isBrokenLine(std::string_view lineType)
{
    static const QRegularExpression pattern = anyCase("dash|hidden|cent(er|re)|phantom|dot|verdeckt|strich|mitte");
    return !lineType.empty() && wordsOf(QString::fromLatin1(lineType.substr(0, longestText))).contains(pattern);
}

} // namespace lampwright::dxf
