#include "render/formats/files.h"
#include "render/translator/assimp_scene.h"
#include "render/translator/readers.h"
#include "render/translator/words.h"

#include <QDomDocument>
#include <QRegularExpression>
#include <QXmlStreamReader>

// Assimp reads Collada. It shows hidden nodes, works in single precision and gives up at an image without a file, so a
// document with any of those is first rewritten.

namespace lampwright {
namespace {

std::vector<QDomElement> elementsNamed(const QDomDocument& document, const QString& tag)
{
    const QDomNodeList list = document.elementsByTagName(tag);
    std::vector<QDomElement> elements(list.size());
    for (size_t i = 0; i < elements.size(); ++i)
        elements[i] = list.at(static_cast<int>(i)).toElement();
    return elements;
}

std::vector<QDomElement> childrenOf(const QDomElement& parent, const QString& tag = {})
{
    std::vector<QDomElement> children;
    for (QDomElement child = parent.firstChildElement(tag); !child.isNull(); child = child.nextSiblingElement(tag))
        children.push_back(child);
    return children;
}

std::vector<double> numbersIn(const QDomElement& element)
{
    const QByteArray text = element.text().toLatin1();
    std::vector<double> numbers;
    Words words(text);
    while (const std::optional<double> number = words.number())
        numbers.push_back(*number);
    return numbers;
}

void setNumbers(QDomElement element, const std::vector<double>& numbers)
{
    QByteArray text;
    for (const double number : numbers)
        text += QByteArray::number(number, 'g', 12) + ' ';
    while (element.hasChildNodes())
        element.removeChild(element.firstChild());
    element.appendChild(element.ownerDocument().createTextNode(QString::fromLatin1(text)));
}

/// The part of a far point that a float holds exactly; zero for a near one.
dvec3 coarsePartOf(const dvec3& point)
{
    constexpr double grain = 1024;
    return largestOf(abs(point)) > 8 * grain ? round(point / grain) * grain : dvec3(0);
}

/// Node transforms are multiplied in double precision once Assimp is done, so a coarse shift loses nothing there.
QDomElement addShiftedNode(QDomElement parent, const dvec3& shift)
{
    QDomDocument document = parent.ownerDocument();
    QDomElement node = parent.appendChild(document.createElement("node")).toElement();
    setNumbers(node.appendChild(document.createElement("translate")).toElement(), {shift.x, shift.y, shift.z});
    return node;
}

/// Where the translation lies among the numbers of a <translate> or <matrix>.
std::vector<size_t> translationPlaces(const QDomElement& step, size_t count)
{
    return step.tagName() == "translate" && count == 3 ? std::vector<size_t>{0, 1, 2}
           : step.tagName() == "matrix" && count == 16 ? std::vector<size_t>{3, 7, 11}
                                                       : std::vector<size_t>();
}

void splitFarTranslations(const QDomElement& node)
{
    QDomElement inner = node;
    for (const QDomElement& child : childrenOf(node)) {
        const bool isStep = child.tagName() == "translate" || child.tagName() == "matrix";
        std::vector<double> numbers = isStep ? numbersIn(child) : std::vector<double>();
        const std::vector<size_t> at = translationPlaces(child, numbers.size());
        const dvec3 coarse = at.empty() ? dvec3(0) : coarsePartOf({numbers[at[0]], numbers[at[1]], numbers[at[2]]});
        if (coarse != dvec3(0)) {
            for (int i = 0; i < 3; ++i)
                numbers[at[i]] -= coarse[i];
            setNumbers(child, numbers);
            inner = addShiftedNode(addShiftedNode(inner, coarse), dvec3(0));
        }
        if (inner != node)
            inner.appendChild(child);
    }
}

/// Returns what it took off the positions.
dvec3 recentre(const QDomElement& mesh)
{
    QString id;
    for (const QDomElement& input : childrenOf(mesh.firstChildElement("vertices"), "input"))
        if (input.attribute("semantic") == "POSITION")
            id = input.attribute("source").mid(1);
    for (const QDomElement& source : childrenOf(mesh, "source")) {
        const QDomElement accessor = source.firstChildElement("technique_common").firstChildElement("accessor");
        if (source.attribute("id") != id || accessor.attribute("stride") != "3" ||
            accessor.attribute("offset", "0") != "0")
            continue;
        const QDomElement array = source.firstChildElement("float_array");
        std::vector<double> numbers = numbersIn(array);
        Box box;
        for (size_t i = 0; i + 2 < numbers.size(); i += 3)
            box.include({numbers[i], numbers[i + 1], numbers[i + 2]});
        const dvec3 coarse = coarsePartOf(box.centre());
        if (length(coarse) < 16 * box.radius() || coarse == dvec3(0))
            break;
        for (size_t i = 0; i < numbers.size(); ++i)
            numbers[i] -= coarse[static_cast<int>(i % 3)];
        setNumbers(array, numbers);
        return coarse;
    }
    return dvec3(0);
}

void recentreGeometries(const QDomDocument& document)
{
    QSet<QString> deformed; // These are reached through their controllers.
    for (const char* tag : {"skin", "morph"})
        for (const QDomElement& controller : elementsNamed(document, tag))
            deformed << controller.attribute("source");
    std::map<QString, dvec3> shifts;
    for (const QDomElement& geometry : elementsNamed(document, "geometry"))
        if (const QString url = '#' + geometry.attribute("id"); !deformed.contains(url))
            shifts[url] = recentre(geometry.firstChildElement("mesh"));
    // A node's geometries stay together where they can, since they may be the two sides of one face.
    std::tuple<QDomNode, dvec3, QDomElement> latest;
    for (const QDomElement& instance : elementsNamed(document, "instance_geometry")) {
        const auto shift = shifts.find(instance.attribute("url"));
        if (shift == shifts.end() || shift->second == dvec3(0))
            continue;
        auto& [parent, latestShift, shifted] = latest;
        if (instance.parentNode() != parent || shift->second != latestShift)
            latest = {instance.parentNode(), shift->second,
                      addShiftedNode(instance.parentNode().toElement(), shift->second)};
        shifted.appendChild(instance);
    }
}

/// Maya and 3ds Max say so in a node's <extra>.
void removeHiddenNodes(const QDomDocument& document, GlbWriter& writer)
{
    for (const QDomElement& flag : elementsNamed(document, "visibility")) {
        const QDomElement node = flag.parentNode().parentNode().parentNode().toElement();
        if (node.tagName() != "node" || (numbersIn(flag) != std::vector{0.0} && flag.text().trimmed() != "false"))
            continue;
        writer.noteHidden(node.attribute("name", node.attribute("id")));
        std::vector<QDomElement> instances = childrenOf(node);
        for (size_t i = 0; i < instances.size(); ++i) {
            QDomElement element = instances[i];
            if (element.tagName() == "node") // It stays, since it may be a bone.
                std::ranges::copy(childrenOf(element), std::back_inserter(instances));
            else if (element.tagName().startsWith("instance_"))
                element.parentNode().removeChild(element);
        }
    }
}

/// Each is given its id for a file name, and so counts as missing.
void nameBareImages(QDomDocument& document)
{
    for (QDomElement image : elementsNamed(document, "image")) {
        if (!image.text().trimmed().isEmpty())
            continue;
        for (const QDomElement& empty : childrenOf(image, "init_from"))
            image.removeChild(empty);
        image.appendChild(document.createElement("init_from"))
            .appendChild(document.createTextNode(image.attribute("id")));
    }
}

bool mayHaveBareImages(const QByteArray& text)
{
    static const QRegularExpression bare(R"(<image\b[^>]*(/>|>\s*(<!--|</image|<init_from\s*(/>|>\s*</))))");
    const qsizetype start = text.indexOf("<library_images");
    return start >= 0 &&
           QString::fromLatin1(text.mid(start, text.indexOf("</library_images", start) - start)).contains(bare);
}

/// Whether any number has five digits before a fraction, or such an exponent.
bool mayBeFar(const QByteArray& text)
{
    int digits = 0;
    for (qsizetype i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c >= '0' && c <= '9') {
            ++digits;
            continue;
        }
        const bool isExponent =
            (c == 'e' || c == 'E') && digits > 0 && QByteArrayView(text).sliced(i + 1).startsWith('+');
        if ((c == '.' && digits >= 5) || isExponent)
            return true;
        digits = 0;
    }
    return false;
}

/// Reads to the end of a <camera>. Gives ClassicCamera::halfExtent.
dvec2 readLens(QXmlStreamReader& xml)
{
    std::map<QString, double> numbers;
    while (!xml.atEnd() && (xml.readNext() != QXmlStreamReader::EndElement || xml.name() != u"camera")) {
        const QString tag = xml.name().toString();
        if (xml.isStartElement() && (tag == "xfov" || tag == "yfov" || tag == "aspect_ratio"))
            numbers.try_emplace(tag, xml.readElementText().trimmed().toDouble());
    }
    const dvec2 half = tan(radians(dvec2(numbers["xfov"], numbers["yfov"]) / 2.0));
    const double aspect = numbers["aspect_ratio"] > 0 ? numbers["aspect_ratio"] : 1.5;
    return {half.x > 0 ? half.x : half.y * aspect, half.y > 0 ? half.y : half.x / aspect};
}

/// Assimp 5.2 places cameras but loses their lenses. These go by the name, or else the id, of each node that has one.
std::map<QString, std::list<dvec2>> lensesOfNodes(const QByteArray& text, bool byName)
{
    std::map<QString, dvec2> lenses;
    std::vector<std::pair<QString, QString>> instances;
    QStringList nodes;
    QXmlStreamReader xml(text.contains("<instance_camera") ? text : QByteArray());
    while (!xml.atEnd()) {
        xml.readNext();
        const auto attribute = [&](const char* key) {
            return xml.attributes().value(QLatin1StringView(key)).toString();
        };
        if (xml.isEndElement() && xml.name() == u"node")
            nodes.removeLast();
        if (!xml.isStartElement())
            continue;
        if (xml.name() == u"node") {
            nodes << attribute(byName ? "name" : "id");
        } else if (xml.name() == u"instance_camera" && !nodes.isEmpty()) {
            instances.emplace_back(nodes.back(), attribute("url"));
        } else if (xml.name() == u"camera") {
            const QString url = '#' + attribute("id");
            lenses[url] = readLens(xml);
        }
    }
    std::map<QString, std::list<dvec2>> byNode;
    for (const auto& [node, url] : instances)
        byNode[node].push_back(lenses.try_emplace(url, 0).first->second);
    return byNode;
}

} // namespace

QByteArray colladaForAssimp(const QByteArray& bytes, GlbWriter& writer)
{
    const bool isFar = mayBeFar(bytes);
    QDomDocument document;
    if (!(isFar || bytes.contains("<visibility") || mayHaveBareImages(bytes)) ||
        !document.setContent(bytes)) // Assimp is the more lenient.
        return bytes;
    removeHiddenNodes(document, writer);
    nameBareImages(document);
    if (isFar) {
        for (const QDomElement& node : elementsNamed(document, "node"))
            splitFarTranslations(node);
        recentreGeometries(document);
    }
    QByteArray text;
    QTextStream stream(&text);
    document.documentElement().save(stream, -1);
    stream.flush();
    return text;
}

void readCollada(const QByteArray& bytes, GlbWriter& writer)
{
    QByteArray text = bytes;
    if (QStringConverter::encodingForData(bytes)) { // Its declaration then no longer holds.
        text = asUtf8(bytes);
        text.remove(0, text.startsWith("<?xml") ? text.indexOf('>') + 1 : 0);
    }
    if (text.contains("<ph>"))
        throw Error("it has polygons with holes, which are not read; export it with its faces triangulated");
    static const QRegularExpression toolTag("<authoring_tool>([^<]*)");
    const QString tool = toolTag.match(QString::fromUtf8(text.left(4000))).captured(1);
    const bool isSketchUp = tool.contains("SketchUp");
    // Before Collada 1.4.1 said which way round transparency runs, some programs took 0 for opaque.
    const bool statesSense = text.contains("opaque=");
    const bool isReversed = !statesSense && (isSketchUp || tool.startsWith("Blender v:") || tool.contains("FBX") ||
                                             tool.contains("MeshLab"));
    const bool hasBlackAsOpaque = text.contains("RGB_ZERO");
    const auto correct = [&](ClassicMaterial& material) {
        if (isSketchUp) {
            material.color = fromSrgb(material.color);
            material.mask = material.mask ? material.mask : material.colorMap;
        }
        material.isMaskInverted = hasBlackAsOpaque;
        if (isReversed && material.opacity < 1) {
            material.opacity = 1 - material.opacity;
        } else if (material.opacity <= 0 && (!statesSense || tool.contains("FBX"))) {
            material.opacity = 1;
            material.gaps.push_back(
                {QString("The file leaves open whether \"%1\" is opaque or clear. It is taken as opaque.")
                     .arg(material.name)});
        }
    };
    // Bones are found by name, so there the ids serve. The falloff angle is a cone's edge unless an extension says
    // otherwise.
    readWithAssimp("dae", colladaForAssimp(text, writer),
                   {.hasNodeNames = !text.contains("<skin"),
                    .hasHardCones = !text.contains("penumbra_angle") && !text.contains("outer_cone"),
                    .lenses = lensesOfNodes(text, !text.contains("<skin")),
                    .material = correct},
                   writer);
}

} // namespace lampwright
