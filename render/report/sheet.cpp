#include "render/report/sheet.h"

#include <QPaintEngine>
#include <QTextLayout>

namespace lampwright {
namespace {

/// Line breaks and other controls would upset a line's layout, and XML cannot hold them.
QString onOneLine(QString text)
{
    for (QChar& character : text)
        if (character.category() == QChar::Other_Control || character.isNonCharacter() ||
            character == QChar::LineSeparator || character == QChar::ParagraphSeparator)
            character = ' ';
    return text;
}

// Unicode's invisible marks for the order of text.
constexpr QChar leftToRightMark(0x200e);
constexpr QChar rightToLeftMark(0x200f);
constexpr QChar isolateStart(0x2068);
constexpr QChar isolateEnd(0x2069);

bool hasRightToLeft(const QString& text)
{
    return std::ranges::any_of(text.toUcs4(), [](char32_t character) {
        const QChar::Direction way = QChar::direction(character);
        return way == QChar::DirR || way == QChar::DirAL || way == QChar::DirAN || way == QChar::DirRLE ||
               way == QChar::DirRLO || way == QChar::DirRLI;
    });
}

/// Whether its letters join, combine or mirror.
bool needsShaping(const QString& text)
{
    return std::ranges::any_of(text,
                               [](QChar character) {
                                   return character.isMark() || character.script() > QChar::Script_Cyrillic ||
                                          character.isSurrogate();
                               }) ||
           hasRightToLeft(text);
}

/// A line that starts at `start` in a paragraph keeps the order that it has there.
QString continuing(const QString& paragraph, qsizetype start, const QString& line)
{
    if (!hasRightToLeft(paragraph))
        return line;
    const QString before = paragraph.left(start);
    const bool isInIsolate = before.count(isolateStart) > before.count(isolateEnd);
    const bool isRightToLeft = paragraph.mid(before.lastIndexOf(isolateStart) + 1).isRightToLeft();
    const auto mark = [](bool rightToLeft) { return QString(rightToLeft ? rightToLeftMark : leftToRightMark); };
    return mark(paragraph.isRightToLeft()) + (isInIsolate ? isolateStart + mark(isRightToLeft) : "") + line;
}

/// Qt writes a line into an SVG as a piece for each script and font, which viewers can neither order nor mirror. So
/// such a line is drawn as this word and its bytes in hexadecimal, for withWholeLines() to put back.
constexpr const char* wholeLineTag = "wholeline";

QString asDrawnBy(const QPainter& painter, const QString& line)
{
    constexpr int longest = 500; // Qt would part a longer word.
    constexpr QChar rightToLeftStart(0x202b);
    constexpr QChar rightToLeftEnd(0x202c);
    if (painter.paintEngine()->type() != QPaintEngine::SVG || (!needsShaping(line) && !line.contains(wholeLineTag)))
        return line;
    const QString whole =
        line.isRightToLeft() ? rightToLeftStart + line.left(longest) + rightToLeftEnd : line.left(longest);
    return wholeLineTag + QString::fromLatin1(whole.toUtf8().toHex());
}

} // namespace

QByteArray withWholeLines(const QByteArray& svg)
{
    QStringList parts = QString::fromUtf8(svg).split(wholeLineTag);
    for (QString& part : std::span(parts).subspan(1)) {
        const qsizetype end = part.indexOf('<');
        part.replace(0, end, QString::fromUtf8(QByteArray::fromHex(part.left(end).toLatin1())).toHtmlEscaped());
    }
    return parts.join("").toUtf8();
}

QString isolated(const QString& text)
{
    return hasRightToLeft(text) ? isolateStart + text + isolateEnd : text;
}

QString joinedNames(QStringList names, const QString& separator)
{
    for (QString& name : names)
        name = isolated(name);
    return names.join(separator);
}

QFont TextStyle::font(const QString& text) const
{
    QFont font("Inter");
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(qRound(points * sheetDotsPerInch / 72));
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    // Shaping would turn "->" into an arrow, and swap in glyphs that a PDF reader cannot copy or search for.
    if (!needsShaping(text))
        font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

double TextStyle::widthOf(const QString& text) const
{
    return QFontMetricsF(font(text)).horizontalAdvance(onOneLine(text));
}

QString TextStyle::elided(const QString& text, double width) const
{
    return widthOf(text) <= width ? text : QFontMetricsF(font(text)).elidedText(onOneLine(text), Qt::ElideRight, width);
}

QStringList TextStyle::wrapped(const QString& text, double width, int mostLines) const
{
    if (widthOf(text) <= width)
        return {text};
    QTextLayout layout(onOneLine(text), font(text));
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    QStringList lines;
    for (QTextLine line = layout.createLine(); line.isValid() && lines.size() < mostLines; line = layout.createLine()) {
        line.setLineWidth(width);
        const int start = line.textStart();
        lines << (lines.size() + 1 == mostLines
                      ? elided(continuing(text, start, text.mid(start)), width)
                      : continuing(text, start, text.mid(start, line.textLength()).trimmed()));
    }
    layout.endLayout();
    return lines;
}

void drawLine(QPainter& painter, const QPointF& at, const QString& text, const TextStyle& style,
              Qt::Alignment alignment)
{
    const double before = alignment & Qt::AlignRight ? 1 : alignment & Qt::AlignHCenter ? 0.5 : 0;
    const QFont font = style.font(text);
    constexpr double halfCapital = 0.36; // Of the font's size.
    painter.setFont(font);
    painter.setPen(style.color);
    painter.drawText(at + QPointF(before > 0 ? -before * style.widthOf(text) : 0, halfCapital * font.pixelSize()),
                     asDrawnBy(painter, onOneLine(text)));
}

void Flow::paragraph(const QString& text, const TextStyle& style, int mostLines)
{
    for (const QString& line : style.wrapped(text, room.width(), mostLines)) {
        drawLine(painter, room.topLeft() + QPointF(0, style.lineHeight() / 2), line, style);
        skip(style.lineHeight());
    }
}

void Flow::heading(const QString& text)
{
    paragraph(text, headingStyle, 2);
    skip(1.5 * mm);
}

void Flow::figure(const QString& label, const QString& value, const TextStyle& style)
{
    const TextStyle labelStyle{.points = style.points, .color = ink::muted};
    const double height = style.lineHeight() + 1.8 * mm;
    const double middle = room.top() + height / 2;
    drawLine(painter, {room.left(), middle}, label, labelStyle);
    drawLine(painter, {room.right(), middle}, style.elided(value, room.width() - labelStyle.widthOf(label) - 2 * mm),
             style, Qt::AlignRight);
    skip(height);
    painter.setPen(penOf(ink::rule, 0.1));
    painter.drawLine(room.topLeft(), room.topRight());
}

QPen penOf(const QColor& color, double width, Qt::PenStyle style)
{
    QPen pen(color, width * mm, style, Qt::RoundCap, Qt::RoundJoin);
    if (style == Qt::DashLine)
        pen.setDashPattern({1.0 / width, 0.8 / width});
    return pen;
}

QPolygonF polygonOf(std::span<const dvec2> corners)
{
    QPolygonF polygon;
    for (const dvec2& corner : corners)
        polygon << pointOf(corner);
    return polygon;
}

QRectF bodyOf(const QSizeF& paper)
{
    return QRectF({}, paper).adjusted(sheetMargin, 27 * mm, -sheetMargin, -18 * mm);
}

double drawLogo(QPainter& painter, const QRectF& room, const QImage& logo)
{
    if (logo.isNull())
        return 0;
    QRectF area({}, QSizeF(logo.size()).scaled(room.size(), Qt::KeepAspectRatio));
    area.moveCenter(room.center());
    area.moveRight(room.right());
    painter.drawImage(area, logo);
    return area.width();
}

void drawPage(QPainter& painter, const Page& page, const QSizeF& paper, const PageMargins& margins)
{
    const QRectF body = bodyOf(paper);
    constexpr TextStyle sectionStyle{16, QFont::DemiBold};
    constexpr TextStyle subjectStyle{16, QFont::Normal, ink::muted};
    constexpr double headingLine = 17 * mm;
    const double indent = sectionStyle.widthOf(page.section) + 4 * mm;
    const double logoWidth =
        drawLogo(painter, {body.right() - 45 * mm, headingLine - 5.5 * mm, 45 * mm, 11 * mm}, margins.logo);
    drawLine(painter, {body.left(), headingLine}, page.section, sectionStyle);
    drawLine(painter, {body.left() + indent, headingLine},
             subjectStyle.elided(page.subject, body.width() - indent - logoWidth - 4 * mm), subjectStyle);

    painter.save();
    page.draw(painter, body);
    painter.restore();

    const double rule = paper.height() - 13.5 * mm;
    painter.setPen(penOf(ink::rule, 0.15));
    painter.drawLine(QLineF(body.left(), rule, body.right(), rule));
    drawLine(painter, {body.left(), rule + 3.5 * mm}, noteStyle.elided(margins.footer, body.width() - 30 * mm),
             noteStyle);
    drawLine(painter, {body.right(), rule + 3.5 * mm}, margins.number, noteStyle, Qt::AlignRight);
}

} // namespace lampwright
