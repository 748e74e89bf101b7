#pragma once

#include "render/scene/value.h"

#include <QStringList>

#include <functional>
#include <vector>

namespace lampwright {

/// Decides a property's form in the file, its editor in the panel and how cues blend it.
enum class PropertyKind {
    Switch,      ///< bool
    Number,      ///< double
    Pair,        ///< dvec2
    Counts,      ///< dvec2 of whole numbers
    Vector,      ///< dvec3
    Direction,   ///< dvec3 of any length but zero
    Color,       ///< dvec3, linear RGB
    Text,        ///< QString
    Date,        ///< QString, as 2003-10-17
    Choice,      ///< QString, one of `choices`
    Names,       ///< QStringList, of objects
    Model,       ///< FileLink
    Profile,     ///< FileLink
    Image,       ///< FileLink
    FloorPlan,   ///< FileLink
    SkyImage,    ///< FileLink
    WeatherFile, ///< FileLink
};

inline bool isFileKind(PropertyKind kind)
{
    return kind >= PropertyKind::Model;
}

/// The values that a number, or each number of a vector, may take.
struct Range {
    double min = -1e9;
    double max = 1e9;
    bool excludesZero = false;
    bool whole = false;
};

/// All that is known of a property, whoever owns it.
struct PropertyInfo {
    QString key; ///< In the project file.
    QString label;
    PropertyKind kind = PropertyKind::Number;
    QString unit;
    Range range;
    QString help;
    QStringList choices;
    bool optional = false; ///< May be absent.

    /// What is wrong with `value`, as the end of a sentence ("must be from 0 to 90"); nothing if it is valid.
    std::optional<QString> problemWith(const Value& value) const;
};

/// One row of the property table. Its default is its value in a default-constructed owner.
template <typename Owner>
struct Property : PropertyInfo {
    std::function<Value(const Owner&)> get;
    std::function<void(Owner&, const Value&)> set; ///< Takes only valid values.
    /// Whether this owner uses the property, as only a spot uses a cone.
    std::function<bool(const Owner&)> appliesTo = [](const Owner&) { return true; };
};

/// In file and panel order. A row that decides whether others apply (a light's type, an object's model and shape) comes
/// before them.
template <typename Owner>
const std::vector<Property<Owner>>& propertiesOf() = delete;

// clang-format off
template <> const std::vector<Property<struct Scene>>& propertiesOf();
template <> const std::vector<Property<struct Ambient>>& propertiesOf();
template <> const std::vector<Property<struct Haze>>& propertiesOf();
template <> const std::vector<Property<struct Camera>>& propertiesOf();
template <> const std::vector<Property<struct NamedCamera>>& propertiesOf();
template <> const std::vector<Property<struct Object>>& propertiesOf();
template <> const std::vector<Property<struct Material>>& propertiesOf();
template <> const std::vector<Property<struct MaterialChange>>& propertiesOf();
template <> const std::vector<Property<struct Light>>& propertiesOf();
template <> const std::vector<Property<struct Layout>>& propertiesOf();
template <> const std::vector<Property<struct Meter>>& propertiesOf();
template <> const std::vector<Property<struct MeterTarget>>& propertiesOf();
template <> const std::vector<Property<struct Underlay>>& propertiesOf();
template <> const std::vector<Property<struct Cue>>& propertiesOf();
template <> const std::vector<Property<struct Look>>& propertiesOf();
template <> const std::vector<Property<struct Variant>>& propertiesOf();
template <> const std::vector<Property<struct Room>>& propertiesOf();
template <> const std::vector<Property<struct Reflectances>>& propertiesOf();
template <> const std::vector<Property<struct RoomTarget>>& propertiesOf();
template <> const std::vector<Property<struct Opening>>& propertiesOf();
// clang-format on

/// The row with that key which applies to `owner`, or null.
template <typename Owner>
const Property<Owner>* findProperty(const Owner& owner, const QString& key)
{
    for (const Property<Owner>& property : propertiesOf<Owner>())
        if (property.key == key && property.appliesTo(owner))
            return &property;
    return nullptr;
}

/// The same or, where none applies as it is, the first with that key.
template <typename Owner>
const Property<Owner>* findAnyProperty(const Owner& owner, const QString& key)
{
    const Property<Owner>* own = findProperty(owner, key);
    const auto first = std::ranges::find(propertiesOf<Owner>(), key, &PropertyInfo::key);
    return own || first == propertiesOf<Owner>().end() ? own : &*first;
}

/// As it would stand in a project file, for messages.
QString describe(const Value& value);

} // namespace lampwright
