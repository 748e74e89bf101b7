#pragma once

#include "render/scene/property.h"

// Builds rows of the property table from pointers to members.

namespace lampwright {

inline constexpr Range fractionRange{0, 1};
inline constexpr Range amountRange{0, 1e12};
inline constexpr Range lengthRange{0, 1e9};
inline constexpr Range positiveRange{0, 1e9, true};

template <typename Field>
inline constexpr bool isOptionalField = false;
template <typename Field>
inline constexpr bool isOptionalField<std::optional<Field>> = true;

template <typename Field>
Value fieldToValue(const Field& field, const QStringList& choices)
{
    if constexpr (isOptionalField<Field>)
        return field ? Value(*field) : Value();
    else if constexpr (std::is_enum_v<Field>)
        return choices[static_cast<int>(field)];
    else
        return field;
}

template <typename Field>
Field valueToField(const Value& value, const QStringList& choices)
{
    if constexpr (isOptionalField<Field>)
        return std::holds_alternative<std::monostate>(value) ? Field() : std::get<typename Field::value_type>(value);
    else if constexpr (std::is_enum_v<Field>)
        return static_cast<Field>(choices.indexOf(std::get<QString>(value)));
    else
        return std::get<Field>(value);
}

/// `choices` name an enum's values in their order.
template <typename Owner, typename Base, typename Field>
Property<Owner> propertyRow(Field Base::* member, const PropertyInfo& info, bool (*appliesTo)(const Owner&) = nullptr)
{
    Property<Owner> row{info};
    row.optional = isOptionalField<Field>;
    row.get = [member, choices = info.choices](const Owner& owner) { return fieldToValue(owner.*member, choices); };
    row.set = [member, choices = info.choices](Owner& owner, const Value& value) {
        owner.*member = valueToField<Field>(value, choices);
    };
    if (appliesTo)
        row.appliesTo = appliesTo;
    return row;
}

} // namespace lampwright
