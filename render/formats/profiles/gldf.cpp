#include "render/formats/profiles/gldf.h"

#include "render/formats/files.h"
#include "render/formats/profiles/l3d.h"
#include "render/formats/profiles/lamp_text.h"
#include "render/formats/profiles/profile_limits.h"

namespace lampwright {
namespace {

constexpr double metresPerGldfUnit = 1e-3;

const QSet<QString>& gldfElementsNotRead()
{
    static const QSet<QString> names{"ActivePowerTable",
                                     "Contact",
                                     "ControlGears",
                                     "Description",
                                     "DescriptiveAttributes",
                                     "DescriptivePhotometry",
                                     "EnergyLabels",
                                     "LicenseKeys",
                                     "LightSourceImages",
                                     "LightSourceMaintenance",
                                     "LuminaireMaintenance",
                                     "Pictures",
                                     "ProductSeries",
                                     "Sensors",
                                     "Spectrums",
                                     "TenderText"};
    return names;
}

/// In English where it has that. Empty for a placeholder such as "---".
QString gldfText(const XmlElement& element)
{
    constexpr int longest = 200;
    const auto english = std::ranges::find_if(element.children, [](const XmlElement& locale) {
        return locale.attribute("language").startsWith("en", Qt::CaseInsensitive) && !locale.text.isEmpty();
    });
    const QString text = english != element.children.end() ? english->text : element["Locale"].text + element.text;
    const bool saysAnything = std::ranges::any_of(text, [](QChar letter) { return letter.isLetterOrNumber(); });
    return saysAnything ? text.simplified().left(longest).trimmed() : QString();
}

QString firstStated(std::initializer_list<QString> texts)
{
    const auto* found = std::ranges::find_if(texts, [](const QString& text) { return !text.isEmpty(); });
    return found == texts.end() ? QString() : *found;
}

double firstPositive(std::initializer_list<double> figures)
{
    const auto* found = std::ranges::find_if(figures, [](double figure) { return figure > 0; });
    return found == figures.end() ? 0 : *found;
}

/// The interchangeable ways in which an <Emitter> shines in normal use. A bare <Photometry> is its own only one.
std::vector<const XmlElement*> normalModes(const XmlElement& emitter)
{
    if (emitter.name == "Photometry")
        return {&emitter};
    std::vector<const XmlElement*> modes;
    for (const XmlElement& mode : emitter.children)
        if (mode.name.endsWith("LightEmitter") && mode.attribute("emergencyBehaviour") != "EmergencyOnly")
            modes.push_back(&mode);
    return modes;
}

/// A model that comes in several formats has its emitters listed once for each.
std::vector<const XmlElement*> referencesInModel(const XmlElement& model)
{
    QString format;
    for (const XmlElement& reference : model.children)
        if (const QString own = reference.attribute("targetModelType"); format.isEmpty() || own == "l3d")
            format = own;
    std::vector<const XmlElement*> references;
    for (const XmlElement& reference : model.children)
        if (const QString own = reference.attribute("targetModelType"); own.isEmpty() || own == format)
            references.push_back(&reference);
    return references;
}

Seat seatOfSimpleGeometry(const XmlElement& geometry, const XmlElement& ceiling)
{
    const XmlElement& rectangle = geometry["RectangularEmitter"];
    const dvec2 size = rectangle ? dvec2(rectangle["Width"].number(), rectangle["Length"].number())
                                 : dvec2(geometry["CircularEmitter"]["Diameter"].number());
    double shining = 0;
    for (const XmlElement& side : geometry["C-Heights"].children)
        shining = std::max(shining, side.number());
    const double housing = geometry["Cuboid"]["Height"].number() + geometry["Cylinder"]["Height"].number();
    const bool hangsBelow = !ceiling["Recessed"] && (ceiling || shining > 0);
    const double drop = std::max(hangsBelow ? housing : 0, shining) - shining / 2;
    return {.position = {0, 0, -drop * metresPerGldfUnit}, .size = size * metresPerGldfUnit, .isRound = !rectangle};
}

/// The factor that gives a table the rated flux. GLDF's figures override those of its photometry.
double gainForRatedFlux(const ProfileTable& table, double rated, bool isOfBareLamps, QStringList& gaps)
{
    if (!table.isAbsolute || !isOfBareLamps)
        return rated / firstPositive({table.lampFlux, table.flux});
    if (std::abs(rated / firstPositive({table.lampFlux, table.flux}) - 1) > 0.02)
        gaps << QString("Its photometry is absolute, at %1 lm, so it is not scaled to its lamps' rated %2 lm.")
                    .arg(table.flux, 0, 'f', 0)
                    .arg(rated, 0, 'f', 0);
    return 1;
}

void takeGldfColor(Outlet& outlet, std::initializer_list<const XmlElement*> owners)
{
    Photometry color{.temperature = outlet.table->temperature, .cri = outlet.table->cri};
    for (const XmlElement* owner : owners) {
        const XmlElement& stated = (*owner)["ColorInformation"];
        takeLampColor(color, stated["CorrelatedColorTemperature"].text, stated["ColorRenderingIndex"].text);
    }
    outlet.temperature = color.temperature;
    outlet.cri = color.cri;
}

} // namespace

Gldf::Gldf(Zip& zip, const QString& path, qint64& elements) : m_zip(zip), m_folder(path.left(path.lastIndexOf('/') + 1))
{
    const QByteArray bytes = zip.read(path, limits::profileBytes);
    within(path, [&] {
        m_root = parseXml(bytes, gldfElementsNotRead(), elements);
        if (!m_root["GeneralDefinitions"])
            throw Error("it does not describe a GLDF product");
        for (const XmlElement& list : m_root["GeneralDefinitions"].children)
            for (const XmlElement& item : list.children)
                m_definitions.insert({list.name, item.attribute("id")}, &item);

        for (const XmlElement& emitter : m_root["GeneralDefinitions"]["Emitters"].children)
            checkLimit(std::ssize(emitter.children), limits::variantEmitters, "modes of one emitter");

        const XmlElement& listed = m_root["ProductDefinitions"]["Variants"];
        std::multimap<double, const XmlElement*> variants;
        for (const XmlElement& variant : listed.children)
            variants.emplace(variant.attribute("sortOrder").isEmpty() ? 1e9 : variant.number("sortOrder"), &variant);
        if (variants.empty())
            addChoices(listed);
        for (const auto& [order, variant] : variants)
            addChoices(*variant);
    });
}

const XmlElement& Gldf::definition(const char* list, const QString& id) const
{
    const XmlElement* found = m_definitions.value({list, id});
    if (!found)
        throw Error(QString("it refers to \"%1\", which is not among its %2").arg(id.left(80), list));
    return *found;
}

/// The id stands on a child of `owner` or, before version 1.0, on `owner` itself.
const XmlElement& Gldf::linked(const XmlElement& owner, const char* list, std::initializer_list<const char*> keys) const
{
    for (const char* key : keys) {
        QString id = owner.attribute(key);
        for (const XmlElement& child : owner.children)
            id = firstStated({id, child.attribute(key)});
        if (!id.isEmpty())
            return definition(list, id);
    }
    return owner[""];
}

const XmlElement& Gldf::sourceOf(const XmlElement& mode) const
{
    const XmlElement& equipment = linked(mode, "Equipments", {"equipmentId"});
    return linked(equipment ? equipment : mode, "LightSources",
                  {"changeableLightSourceId", "fixedLightSourceId", "multiChannelLightSourceId", "lightSourceId"});
}

Gldf::Build Gldf::buildOf(const XmlElement& variant) const
{
    const XmlElement& stated = variant["Geometry"] ? variant["Geometry"] : variant;
    const XmlElement& holder = stated["GeometryReferences"] ? stated["GeometryReferences"] : stated;
    const XmlElement& model = holder["ModelGeometryReference"];
    const XmlElement& simple = holder["SimpleGeometryReference"];
    Build build{&variant, &model};
    bool namesAny = false;
    const auto add = [&](const XmlElement& reference, const QString& object) {
        const XmlElement& emitter = definition("Emitters", reference.attribute("emitterId"));
        namesAny = true;
        if (!normalModes(emitter).empty())
            build.uses.push_back({&emitter, object});
        checkLimit(std::ssize(build.uses), limits::variantEmitters, "emitters");
    };
    for (const XmlElement* reference : referencesInModel(model)) {
        for (const XmlElement& object : reference->children)
            add(*reference, object.text);
        if (reference->children.empty())
            add(*reference, {});
    }
    // A simple geometry has room for only one emitter.
    if (const XmlElement& lone = simple ? simple : holder["EmitterReference"]; lone && build.uses.size() <= 1) {
        build = {&variant, &lone};
        add(lone, {});
    }
    // Some makers name no emitter where the product has just one, or nothing but a photometry.
    const XmlElement& definitions = m_root["GeneralDefinitions"];
    const std::vector<XmlElement>& all = definitions[definitions["Emitters"] ? "Emitters" : "Photometries"].children;
    if (!namesAny && all.size() == 1 && !normalModes(all.front()).empty())
        build.uses.push_back({&all.front(), {}});
    if (build.uses.empty())
        throw Error(namesAny ? "it has only sensors or emergency lighting" : "it names no photometry");
    return build;
}

void Gldf::addChoices(const XmlElement& variant)
{
    constexpr size_t mostChoices = 64;
    const XmlElement& product = m_root["ProductDefinitions"]["ProductMetaData"];
    const QString name = firstStated({gldfText(variant["Name"]), gldfText(variant["ProductNumber"]),
                                      gldfText(product["Name"]), variant.attribute("id"), "Luminaire"});
    const size_t build = m_builds.size();
    m_builds.push_back({&variant, nullptr});
    m_choices.push_back({build, 0});
    m_names << name;
    checkLimit(m_names.size(), limits::profileVariants, "variants");
    try {
        m_builds.back() = buildOf(variant);
        const std::vector<const XmlElement*> usual = modesOf({build, 0});
        for (Choice choice{build, 1}; choice.modes < mostChoices; ++choice.modes) {
            const std::vector<const XmlElement*> modes = modesOf(choice);
            if (modes == usual) // All have come round.
                break;
            QStringList changes;
            for (size_t i = 0; i < modes.size(); ++i)
                if (modes[i] != usual[i])
                    changes << nameOf(*modes[i]);
            changes.removeDuplicates();
            m_names << QString("%1 (%2)").arg(name, changes.join("; "));
            m_choices.push_back(choice);
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): read() meets the same, and the other variants stay usable.
    }
}

std::vector<const XmlElement*> Gldf::modesOf(const Choice& choice) const
{
    std::map<const XmlElement*, const XmlElement*> chosen;
    std::vector<const XmlElement*> modes;
    size_t digits = choice.modes;
    for (const Use& use : m_builds[choice.build].uses) {
        if (!chosen.contains(use.emitter)) {
            const std::vector<const XmlElement*> offered = normalModes(*use.emitter);
            chosen[use.emitter] = offered[digits % offered.size()];
            digits /= offered.size();
        }
        modes.push_back(chosen[use.emitter]);
    }
    return modes;
}

QString Gldf::nameOf(const XmlElement& mode) const
{
    const XmlElement& source = sourceOf(mode);
    const QString watts = firstStated(
        {linked(mode, "Equipments", {"equipmentId"})["RatedInputPower"].text, source["RatedInputPower"].text});
    QStringList parts{gldfText(source["Name"]), watts.isEmpty() ? "" : watts.left(12) + " W"};
    parts.removeAll("");
    return firstStated({gldfText(mode["Name"]), parts.join(", "), "other lamp"});
}

QString Gldf::pathOf(const XmlElement& file, const QString& folder) const
{
    const QString path = m_zip.find(m_folder + folder + file.text);
    return path.isEmpty() ? m_zip.find(m_folder + file.text) : path;
}

const XmlElement& Gldf::fileOf(const XmlElement& emitter) const
{
    const XmlElement& photometry =
        emitter.name == "Photometry" ? emitter : linked(emitter, "Photometries", {"photometryId"});
    return linked(photometry, "Files", {"fileId"});
}

/// The path of the structure.xml of a geometry's L3D model; empty if it has none that is there.
QString Gldf::structureOf(const XmlElement& geometry)
{
    for (const XmlElement& reference : geometry.children) {
        const XmlElement& file = linked(reference, "Files", {"fileId"});
        if (file.attribute("contentType") != "geo/l3d" || file.attribute("type") == "url")
            continue;
        if (const QString model = pathOf(file, "geo/"); !model.isEmpty())
            m_zip.expand(model);
        if (QString path = pathOf({.text = file.text + "/structure.xml"}, "geo/"); !path.isEmpty())
            return path;
    }
    return {};
}

/// Those elements of a mode that have a photometry each.
std::vector<const XmlElement*> Gldf::channelsOf(const XmlElement& mode) const
{
    std::vector<const XmlElement*> channels;
    for (const XmlElement& channel : sourceOf(mode)["Channels"].children)
        channels.push_back(&channel);
    return channels.empty() ? std::vector{&mode} : channels;
}

std::shared_ptr<const ProfileTable> Gldf::tableOf(const XmlElement& emitter, Tables& tables)
{
    const XmlElement& file = fileOf(emitter);
    std::shared_ptr<const ProfileTable>& table = tables[&file];
    if (table)
        return table;
    if (!file)
        throw Error("it names no photometry");
    const QString name = file.text.left(300);
    if (file.attribute("type") == "url" || file.text.contains("://"))
        throw Error(QString("its photometry is not in the file but at %1, and Lampwright follows no address; get "
                            "that file from the maker, and use it instead")
                        .arg(name));
    const QString type = file.attribute("contentType");
    if (type == "ldc/iesxml")
        throw Error(QString("its photometry %1 is IES TM-33, but only IES LM-63 and EULUMDAT are read").arg(name));
    const QString path = pathOf(file, "ldc/");
    if (path.isEmpty())
        throw Error(QString("its photometry %1 is not in the file").arg(name));
    const bool isEulumdat = suffixOf(path) == "ldt" || (suffixOf(path) != "ies" && type == "ldc/eulumdat");
    const QByteArray bytes = m_zip.read(path, limits::profileBytes);
    table = std::make_shared<const ProfileTable>(within(path, [&] { return parseTable(bytes, isEulumdat); }));
    qint64 values = 0;
    for (const auto& [known, read] : tables)
        values += std::ssize(read->candela);
    checkLimit(values, 8 * limits::profileValues, "intensities");
    return table;
}

std::vector<Outlet> Gldf::outletsOf(const XmlElement& mode, Tables& tables, QStringList& gaps)
{
    const XmlElement& equipment = linked(mode, "Equipments", {"equipmentId"});
    const XmlElement& source = sourceOf(mode);
    const double lamps =
        firstPositive({(equipment ? equipment : mode)["LightSourceReference"].number("lightSourceCount"), 1});
    const double watts =
        firstPositive({equipment["RatedInputPower"].number(), lamps * source["RatedInputPower"].number()});
    const XmlElement& rotation = mode["Rotation"];
    const std::vector<const XmlElement*> channels = channelsOf(mode);
    checkLimit(std::ssize(channels), limits::variantEmitters, "channels");
    if (channels.size() > 1)
        gaps << QString("Its %1 colour channels are all taken at full, which its control gear may not allow.")
                    .arg(channels.size());

    std::vector<Outlet> outlets;
    for (const XmlElement* channel : channels) {
        const std::shared_ptr<const ProfileTable> table = tableOf(*channel, tables);
        const double rated =
            firstPositive({(*channel)["RatedLuminousFlux"].number(), equipment["RatedLuminousFlux"].number(),
                           lamps * source["RatedLuminousFlux"].number()});
        Outlet& outlet = outlets.emplace_back(Outlet{table});
        if (rated > 0)
            outlet.gain = gainForRatedFlux(*table, rated, source.name == "ChangeableLightSource", gaps);
        for (const Gap& gap : rated > 0 ? table->gaps : table->asListed().gaps)
            gaps << gap.what;
        outlet.watts = watts > 0 ? watts / static_cast<double>(channels.size()) : table->watts;
        outlet.angles = {rotation["X"].number(), rotation["Y"].number(), rotation["Z"].number()};
        outlet.roll = rotation["G0"].number();
        takeGldfColor(outlet, {&source, channel});
    }
    return outlets;
}

Photometry Gldf::read(qsizetype index)
{
    const Choice& choice = m_choices[index];
    const XmlElement& variant = *m_builds[choice.build].variant;
    const Build build = buildOf(variant);
    const XmlElement& ceiling = variant["Mountings"]["Ceiling"];
    const XmlElement& geometry = linked(*build.geometry, "Geometries", {"geometryId"});
    std::map<QString, Seat> seats;
    try {
        if (geometry.name == "SimpleGeometry")
            seats[""] = seatOfSimpleGeometry(geometry, ceiling);
        else if (const QString path = structureOf(geometry); !path.isEmpty())
            seats = seatsOf(parseL3d(m_zip.read(path, limits::profileBytes)));
    } catch (const Error&) {
        seats.clear(); // The photometry has an opening too, and a gap follows where that will not do.
    }

    Tables tables;
    QStringList gaps;
    std::vector<Outlet> outlets;
    const std::vector<const XmlElement*> modes = modesOf(choice);
    for (size_t i = 0; i < modes.size(); ++i) {
        const auto seat = seats.find(build.uses[i].object);
        if (seat == seats.end() && modes.size() > 1)
            gaps << QString("No L3D model says where its %1 emitters sit and point, so they shine from one place as "
                            "they were measured.")
                        .arg(modes.size());
        for (Outlet& outlet : outletsOf(*modes[i], tables, gaps)) {
            if (seat != seats.end())
                outlet.seat = seat->second;
            outlets.push_back(std::move(outlet));
        }
        checkLimit(std::ssize(outlets), limits::variantEmitters, "emitters");
    }

    Photometry whole = assembled(outlets);
    gaps.removeDuplicates();
    for (const QString& gap : gaps)
        whole.gaps.push_back({gap});
    if (!ceiling["Recessed"] && !ceiling["SurfaceMounted"])
        whole.suspension = std::clamp(ceiling["Pendant"].number("pendantLength") * metresPerGldfUnit, 0.0, 1e3);
    whole.drop += whole.suspension;
    const QString product = gldfText(m_root["ProductDefinitions"]["ProductMetaData"]["Name"]);
    const QString& name = m_names[index];
    whole.product = name.contains(product.section(' ', 0, 0), Qt::CaseInsensitive) ? name : product + ", " + name;
    whole.maker = firstStated({gldfText(m_root["Header"]["Manufacturer"]), outlets.front().table->maker});
    return whole;
}

QStringList Gldf::filesOf(qsizetype index)
{
    const Choice& choice = m_choices[index];
    QStringList paths;
    try {
        for (const XmlElement* mode : modesOf(choice))
            for (const XmlElement* channel : channelsOf(*mode))
                paths << pathOf(fileOf(*channel), "ldc/");
        if (const XmlElement* geometry = m_builds[choice.build].geometry)
            paths << structureOf(linked(*geometry, "Geometries", {"geometryId"}));
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): read() reports it, or does without.
    }
    paths.removeAll("");
    return paths;
}

} // namespace lampwright
