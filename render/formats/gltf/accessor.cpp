#include "render/formats/files.h"
#include "render/formats/gltf/asset.h"

#include <glm/ext.hpp>

#include <cstring>

namespace lampwright::gltf {
namespace {

/// How an accessor's elements lie in memory.
struct ElementLayout {
    qint64 component;
    int width;
    bool isNormalized;

    qint64 bytes() const
    {
        if (component < Byte || component > Float || component == UnsignedInt - 1)
            throw Error(QString("%1 is not a \"componentType\"").arg(component));
        return width * (component <= UnsignedByte ? 1 : component <= UnsignedShort ? 2 : 4);
    }
};

/// A matrix as it is stored, which can be filled as a vector is.
struct StoredMatrix {
    explicit StoredMatrix(float value = 0) { numbers.fill(value); }
    static constexpr int length() { return 16; }
    float& operator[](int index) { return numbers[index]; }

    std::array<float, 16> numbers{};
};

template <typename Source, typename T>
void convertElements(const char* from, qint64 stride, const ElementLayout& layout, std::vector<T>& to)
{
    const auto component = [&](int index) {
        Source value{};
        std::memcpy(&value, from + index * sizeof(Source), sizeof(Source));
        return value;
    };
    for (T& element : to) {
        if constexpr (std::is_integral_v<T>) {
            element = static_cast<T>(static_cast<qint64>(component(0)));
        } else {
            for (int i = 0; i < T::length(); ++i) {
                element[i] = i < layout.width ? static_cast<float>(component(i)) : 1;
                if (std::is_integral_v<Source> && layout.isNormalized && i < layout.width)
                    element[i] = std::max(element[i] / static_cast<float>(std::numeric_limits<Source>::max()), -1.0F);
            }
        }
        from += stride;
    }
}

template <typename T>
std::vector<T> readElements(const Asset& asset, const QJsonObject& place, qint64 count, const ElementLayout& layout)
{
    const QByteArrayView view = asset.view(place[u"bufferView"]);
    const qint64 stated = sizeField(asset.item("bufferViews", place[u"bufferView"]), "byteStride", 0);
    const qint64 stride = stated > 0 ? stated : layout.bytes();
    if (stride < layout.bytes())
        throw Error(
            QString("its \"byteStride\" of %1 is less than its elements' %2 bytes").arg(stride).arg(layout.bytes()));
    const qint64 length = count > 0 ? (count - 1) * stride + layout.bytes() : 0;
    const char* from = within(QString("\"count\" is %1").arg(count), [&] {
                           return checkedSlice(view, sizeField(place, "byteOffset", 0), length);
                       }).data();
    if (std::is_integral_v<T> && layout.component == Float)
        throw Error("indices must be whole numbers");
    asset.spend(count * static_cast<qint64>(sizeof(T)));
    std::vector<T> elements(count);
    switch (layout.component) {
    case Byte:
        convertElements<qint8>(from, stride, layout, elements);
        break;
    case UnsignedByte:
        convertElements<quint8>(from, stride, layout, elements);
        break;
    case Short:
        convertElements<qint16>(from, stride, layout, elements);
        break;
    case UnsignedShort:
        convertElements<quint16>(from, stride, layout, elements);
        break;
    case UnsignedInt:
        convertElements<quint32>(from, stride, layout, elements);
        break;
    default:
        convertElements<float>(from, stride, layout, elements);
    }
    return elements;
}

template <typename T>
void applySparse(const Asset& asset, const QJsonObject& sparse, const ElementLayout& layout, std::vector<T>& elements)
{
    const qint64 count = sizeField(sparse, "count");
    const QJsonObject where = sparse[u"indices"].toObject();
    const auto places = readElements<std::uint32_t>(asset, where, count, {sizeField(where, "componentType"), 1, false});
    const auto values = readElements<T>(asset, sparse[u"values"].toObject(), count, layout);
    for (size_t i = 0; i < places.size(); ++i) {
        if (places[i] >= elements.size())
            throw Error(QString("a sparse index is %1, but there are %2 elements").arg(places[i]).arg(elements.size()));
        elements[places[i]] = values[i];
    }
}

} // namespace

template <typename T>
std::vector<T> Asset::readAccessor(const QJsonValue& index) const
{
    const QJsonObject accessor = item("accessors", index);
    return within(QString("accessors[%1]").arg(index.toInt()), [&] {
        static const QMap<QString, int> widths{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
        const QString type = accessor[u"type"].toString();
        const int width = widths.value(type);
        constexpr int wanted = sizeof(T) / 4;
        if (width < (wanted == 4 ? 3 : wanted) || (wanted == 1 && width > 1))
            throw Error(QString(R"("type" is "%1" but must be "%2")").arg(type, widths.key(wanted)));
        const ElementLayout layout{sizeField(accessor, "componentType"), width, accessor[u"normalized"].toBool()};
        const qint64 count = sizeField(accessor, "count");
        std::vector<T> elements;
        if (accessor.contains(u"bufferView")) {
            elements = readElements<T>(*this, accessor, count, layout);
        } else {
            // Nothing in the file backs these zeros, so they count many times over.
            spend(16 * count * static_cast<qint64>(sizeof(T)));
            elements.assign(count, T(0));
        }
        if (accessor.contains(u"sparse"))
            applySparse(*this, accessor[u"sparse"].toObject(), layout, elements);
        return elements;
    });
}

template <int N>
std::vector<glm::vec<N, float>> Asset::vectors(const QJsonValue& accessor) const
{
    return readAccessor<glm::vec<N, float>>(accessor);
}

template std::vector<vec2> Asset::vectors<2>(const QJsonValue&) const;
template std::vector<vec3> Asset::vectors<3>(const QJsonValue&) const;
template std::vector<vec4> Asset::vectors<4>(const QJsonValue&) const;

std::vector<dmat4> Asset::matrices(const QJsonValue& accessor) const
{
    std::vector<dmat4> matrices;
    for (const StoredMatrix& stored : readAccessor<StoredMatrix>(accessor))
        matrices.emplace_back(glm::make_mat4(stored.numbers.data()));
    return matrices;
}

std::vector<std::uint32_t> Asset::indices(const QJsonValue& accessor) const
{
    return readAccessor<std::uint32_t>(accessor);
}

} // namespace lampwright::gltf
