#pragma once

#include "render/formats/gltf/format.h"
#include "render/formats/models/model_source.h"

#include <atomic>
#include <vector>

namespace lampwright::gltf {

/// A glTF or GLB file's JSON and binary data, with every index and extent checked as it is used. Everything throws
/// Error, without naming the file. The const functions may run on many threads at once.
class Asset {
public:
    Asset(const QByteArray& bytes, ModelSource& source);

    const QJsonObject& root() const { return m_root; }
    QJsonArray list(const char* name) const { return m_root[QLatin1StringView(name)].toArray(); }
    QJsonObject item(const char* listName, const QJsonValue& index) const;

    /// Decompressed, if it was not stored plainly.
    QByteArrayView view(const QJsonValue& index) const;

    /// An accessor as floats. Components that it lacks are 1.
    template <int N>
    std::vector<glm::vec<N, float>> vectors(const QJsonValue& accessor) const;
    std::vector<std::uint32_t> indices(const QJsonValue& accessor) const;
    std::vector<dmat4> matrices(const QJsonValue& accessor) const;

    /// Counts bytes that are about to be allocated, since a small file can ask for any number of them.
    void spend(qint64 bytes) const;

    /// The file that an image or light profile holds or, through `fromDisk`, names.
    ImageFile fileOf(const QJsonObject& entry, const std::function<ImageFile(const QString&)>& fromDisk) const;

private:
    QByteArrayView readContainer();
    void readViews(QByteArrayView binary, ModelSource& source);
    template <typename T>
    std::vector<T> readAccessor(const QJsonValue& index) const;

    QByteArray m_bytes;
    QJsonObject m_root;
    std::vector<QByteArray> m_storage;
    std::vector<QByteArrayView> m_views;
    mutable std::atomic<qint64> m_spent = 0;
};

/// `index` as a place in `list`, which holds `name`.
qsizetype checkedIndex(const QJsonValue& index, qsizetype count, const char* name);

/// A whole number from 0, which is `fallback` where absent.
qint64 sizeField(const QJsonObject& owner, const char* key, std::optional<qint64> fallback = {});

/// `length` bytes from `offset`.
QByteArrayView checkedSlice(QByteArrayView data, qint64 offset, qint64 length);

} // namespace lampwright::gltf
