#include "render/formats/profiles/xml.h"

#include "render/formats/files.h"
#include "render/formats/profiles/profile_limits.h"

#include <QXmlStreamReader>

namespace lampwright {
namespace {

XmlElement readXmlElement(QXmlStreamReader& xml, const QSet<QString>& skipped, qint64& count, int depth)
{
    checkLimit(++count, limits::productElements, "XML elements");
    checkLimit(depth, limits::nesting, "levels of XML");
    XmlElement element{xml.name().toString()};
    for (const QXmlStreamAttribute& attribute : xml.attributes())
        if (attribute.prefix().isEmpty())
            element.attributes.emplace_back(attribute.name().toString(), attribute.value().trimmed().toString());
    while (!xml.atEnd() && xml.readNext() != QXmlStreamReader::EndElement) {
        if (xml.isCharacters() && !xml.isWhitespace())
            element.text += xml.text();
        else if (xml.isStartElement() && skipped.contains(xml.name().toString()))
            xml.skipCurrentElement();
        else if (xml.isStartElement())
            element.children.push_back(readXmlElement(xml, skipped, count, depth + 1));
    }
    element.text = element.text.trimmed();
    return element;
}

void writeXmlElement(QXmlStreamWriter& xml, const XmlElement& element)
{
    xml.writeStartElement(element.name);
    for (const auto& [key, value] : element.attributes)
        xml.writeAttribute(key, value);
    xml.writeCharacters(element.text);
    for (const XmlElement& child : element.children)
        writeXmlElement(xml, child);
    xml.writeEndElement();
}

} // namespace

const XmlElement& XmlElement::operator[](const char* child) const
{
    static const XmlElement none;
    const auto found = std::ranges::find(children, QString(child), &XmlElement::name);
    return found == children.end() ? none : *found;
}

QString XmlElement::attribute(const char* key) const
{
    const auto found = std::ranges::find(attributes, QString(key), &std::pair<QString, QString>::first);
    return found == attributes.end() ? QString() : found->second;
}

double XmlElement::number(const char* key) const
{
    const QString word = key ? attribute(key) : text;
    bool isNumber = false;
    const double value = QString(word).replace(',', '.').toDouble(&isNumber);
    if (!word.isEmpty() && (!isNumber || std::isnan(value) || std::abs(value) > 1e9))
        throw Error(QString("%1 is \"%2\" but must be a number").arg(key ? name + ' ' + key : name, word.left(40)));
    return value;
}

QByteArray XmlElement::written() const
{
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    writeXmlElement(xml, *this);
    return bytes;
}

XmlElement parseXml(const QByteArray& bytes, const QSet<QString>& skipped, qint64& count)
{
    // Decoded here, since programs often declare one encoding and write another.
    QXmlStreamReader xml(QString::fromUtf8(asUtf8(bytes)).trimmed());
    while (!xml.atEnd() && xml.readNext() != QXmlStreamReader::StartElement)
        if (xml.isDTD() && !xml.entityDeclarations().isEmpty())
            xml.raiseError("it declares entities, which are not read");
    XmlElement root = xml.isStartElement() ? readXmlElement(xml, skipped, count, 0) : XmlElement();
    if (xml.hasError()) {
        const QString cause = xml.errorString();
        throw Error(QString("line %1: %2").arg(xml.lineNumber()).arg(cause.endsWith('.') ? cause.chopped(1) : cause));
    }
    return root;
}

} // namespace lampwright
