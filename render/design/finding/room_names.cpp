#include "render/design/finding/room_names.h"

#include <QRegularExpression>

namespace lampwright::finding {
namespace {

QRegularExpression caseless(const QString& pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption |
                                           QRegularExpression::UseUnicodePropertiesOption);
}

bool hasLetters(const QString& text)
{
    return std::ranges::any_of(text, [](QChar sign) { return sign.isLetter(); });
}

} // namespace

std::vector<Drawing::Label> namesAmong(const std::vector<Drawing::Label>& labels)
{
    constexpr qsizetype longestName = 48;
    static const QRegularExpression measure =
        caseless(R"(\d\s*(m²|m2|qm|sq\b|sqm|sf\b|ft\b|[cm]?m\b|['"°%])|\d\s*[x×]\s*\d|=|^[-+±]\s*\d|^\W*$)");
    std::vector<Drawing::Label> names;
    for (Drawing::Label label : labels) {
        QStringList lines = label.text.split('\n');
        lines.removeIf([](const QString& line) { return line.contains(measure); });
        label.text = lines.join(' ').simplified();
        if (!label.text.isEmpty() && label.text.size() <= longestName)
            names.push_back(label);
    }
    return names;
}

QString nameWithin(const Polygon& outline, const std::vector<Drawing::Label>& names)
{
    std::vector<Drawing::Label> inside;
    std::ranges::copy_if(names, std::back_inserter(inside),
                         [&](const Drawing::Label& label) { return encloses(outline, label.position); });
    if (inside.empty())
        return {};
    const dvec2 heart = heartOf(outline);
    const Drawing::Label best = std::ranges::max(inside, {}, [&](const Drawing::Label& label) {
        return std::tuple(label.isOnRoomLayer, hasLetters(label.text), std::round(100 * label.height),
                          -distance(label.position, heart));
    });
    std::erase_if(inside, [&](const Drawing::Label& label) {
        const dvec2 offset = abs(label.position - best.position);
        return label.isOnRoomLayer != best.isOnRoomLayer || label.height < 0.95 * best.height ||
               offset.x > 4 * best.height || offset.y > 2.2 * best.height;
    });
    std::ranges::stable_sort(inside, {}, [](const Drawing::Label& label) { return label.position.y; });
    QStringList words;
    for (const Drawing::Label& label : inside)
        words << label.text;
    words.removeDuplicates();
    return words.isEmpty() ? best.text : words.mid(0, 3).join(' ');
}

QString useCalled(const QString& name)
{
    static const std::vector<std::pair<QString, QRegularExpression>> uses{
        {"office", caseless(R"(\boffices?\b|b(ü|ue)ros?\b|b(ü|ue)roraum)")},
        {"meeting room", caseless(R"(meeting|conference|board ?room|besprechung|konferenz|sitzung)")},
        {"archive", caseless(R"(archiv)")},
        {"reception", caseless(R"(reception|empfang|rezeption)")},
        {"entrance hall", caseless(R"(entrance|\bentry\b|foyer|lobby|eingang|windfang)")},
        {"waiting room", caseless(R"(waiting|\bwarte)")},
        {"corridor", caseless(R"(corridor|hallway|flur\b|korridor|\bgang\b)")},
        {"stairs", caseless(R"(\bstair|treppe)")},
        {"canteen", caseless(R"(canteen|cafeteria|break ?room|kantine|pausenraum|mensa\b|teek(ü|ue)che)")},
        {"kitchen", caseless(R"(kitchen\b|\bk(ü|ue)che)")},
        {"washroom",
         caseless(R"(\bwc\b|\btoil|(wash|rest|bath) ?room|\bbath\b|lavatory|\bbad\b|badezimmer|waschraum)")},
        {"store", caseless(R"(\bstore ?room|storage|\blager(raum)?\b|abstell)")},
        {"plant room", caseless(R"(plant ?room|mechanical|boiler|technik|heizraum|heizung)")},
        {"classroom", caseless(R"(class ?room|klassen|unterricht)")},
        {"lecture hall", caseless(R"(lecture|h(ö|oe)rsaal)")},
        {"library", caseless(R"(library|bibliothek)")},
        {"gym", caseless(R"(\bgym|(turn|sport)halle)")},
        {"sales area", caseless(R"(\bsales (area|floor)|retail|verkaufs(raum|fl))")},
        {"car park", caseless(R"(car ?park|parking|garage)")},
    };
    static const QRegularExpression noLetters(R"([\d_])");
    const QString words = QString(name).replace(noLetters, " ");
    QStringList found;
    for (const auto& [key, pattern] : uses)
        if (words.contains(pattern))
            found << key;
    return found.size() == 1 ? found[0] : QString();
}

bool isOutdoorName(const QString& name)
{
    static const QRegularExpression pattern =
        caseless(R"(\b(deck|porch|patio|terrace|balcony|courtyard|terrasse|balkon|innenhof)\b)");
    return name.contains(pattern);
}

} // namespace lampwright::finding
