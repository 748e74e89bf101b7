#include "render/scene/looks.h"
#include "render/scene/rounding.h"
#include "render/scene/subject.h"

#include <QHash>

// followLinks()

namespace lampwright {
namespace {

/// What an edit has done to the items that others can name, by their old names.
class NameChanges {
public:
    template <typename T>
    void add(const std::vector<T>& now, const std::vector<T>& before)
    {
        if (std::ranges::equal(now, before, {}, &Item::name, &Item::name))
            return;
        const std::unordered_map<Id, size_t> places = placesOf(now);
        for (const T& old : before)
            if (const auto place = places.find(old.id); place != places.end() && now[place->second].name != old.name)
                m_renamed.insert(old.name, now[place->second].name);
        for (const T& item : now)
            if (m_renamed.contains(item.name))
                m_stillUsed << item.name;
    }

    bool isEmpty() const { return m_renamed.isEmpty(); }

    void apply(QString& name) const
    {
        if (!name.isEmpty() && !m_stillUsed.contains(name))
            name = m_renamed.value(name, name);
    }

    /// Where several had the name, the list keeps them all.
    void apply(QStringList& names) const
    {
        QStringList changed;
        for (const QString& name : std::as_const(names)) {
            if (m_stillUsed.contains(name))
                changed << name;
            changed << m_renamed.value(name, name);
        }
        changed.removeDuplicates();
        names = changed;
    }

private:
    QHash<QString, QString> m_renamed;
    QStringList m_stillUsed;
};

class ObjectChanges {
public:
    ObjectChanges(const Scene& scene, const Scene& before)
    {
        names.add(scene.objects, before.objects);
        names.add(scene.rooms, before.rooms);
        for (size_t i = 0; i < std::min(scene.objects.size(), before.objects.size()); ++i) {
            const Object& now = scene.objects[i];
            const Object& old = before.objects[i];
            if (now.id == old.id && !old.name.isEmpty() &&
                std::tie(now.position, now.rotation, now.scale) != std::tie(old.position, old.rotation, old.scale) &&
                std::ranges::find(before.objects, old.name, &Item::name)->id == old.id)
                m_moves.insert(old.name, transformOf(now) * inverse(transformOf(old)));
        }
    }

    bool isEmpty() const { return names.isEmpty() && m_moves.isEmpty(); }

    void carry(dvec3& subject, const QString& object) const
    {
        if (const auto move = m_moves.find(object); move != m_moves.end())
            subject = withoutNoise(dvec3(*move * dvec4(subject, 1)));
    }

    template <typename T>
    void applyTo(T& item) const
    {
        if (item.subject)
            carry(*item.subject, item.follows);
        names.apply(item.follows);
    }

    /// To its lights, cues and looks.
    void applyToDesign(Scene& design) const
    {
        visitCuesAndLooks(design, [&](Look& look) {
            for (auto [id, change] : look.lights.asKeyValueRange())
                applyToValues(change.values, design, id);
        });
        for (Light& light : design.lights) {
            applyTo(light);
            if (light.only)
                names.apply(*light.only);
        }
    }

    NameChanges names;

private:
    void applyToValues(LightValues& values, const Scene& design, Id light) const
    {
        const auto stated = [&](const char* key) {
            const auto found = values.find(key);
            return found == values.end() ? nullptr : &found->second;
        };
        auto* follows = std::get_if<QString>(stated("follows"));
        if (auto* subject = std::get_if<dvec3>(stated("subject")))
            if (const Light* listed = findById(design.lights, light))
                carry(*subject, follows ? *follows : listed->follows);
        if (follows)
            names.apply(*follows);
        if (auto* only = std::get_if<QStringList>(stated("only")))
            names.apply(*only);
    }

    QHash<QString, dmat4> m_moves;
};

} // namespace

void followLinks(Scene& scene, const Scene& before)
{
    NameChanges meters;
    meters.add(scene.meters, before.meters);
    for (Meter& meter : scene.meters)
        meters.apply(meter.against);
    if (std::ranges::any_of(scene.objects, [](const Object& object) { return !object.catches.isEmpty(); })) {
        NameChanges lights;
        lights.add(scene.lights, before.lights);
        for (Object& object : scene.objects)
            lights.apply(object.catches);
    }

    const ObjectChanges changes(scene, before);
    if (changes.isEmpty())
        return;
    changes.applyToDesign(scene);
    for (Object& object : scene.objects)
        changes.applyTo(object);
    for (Variant& variant : scene.variants) {
        Scene design = *variant.design;
        changes.applyToDesign(design);
        for (Light& light : design.lights)
            faceSubject(light);
        if (design != *variant.design)
            variant.design = std::make_shared<const Scene>(std::move(design));
    }
}

} // namespace lampwright
