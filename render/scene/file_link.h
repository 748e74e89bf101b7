#pragma once

#include <QByteArray>
#include <QImage>
#include <QStringList>

#include <map>
#include <memory>

namespace lampwright {

struct Drawing;
struct Model;
struct Panorama;
struct Photometry;
struct Weather;

/// The buffers, material libraries and textures that a model file names, by those names.
using SideFiles = std::map<QString, QByteArray>;

/// A file that a scene uses, with what was read from it. The content is null while the file is missing.
struct FileLink {
    QString path;                               ///< Absolute, or a Qt resource; the project file makes it relative.
    std::shared_ptr<const QByteArray> bytes;    ///< Set when the project carries the file.
    std::shared_ptr<const SideFiles> sideFiles; ///< Carried with `bytes`, where a model has any.
    std::shared_ptr<const Model> model;
    std::shared_ptr<const Photometry> photometry;
    std::shared_ptr<const Drawing> drawing;
    std::shared_ptr<const Panorama> panorama;
    std::shared_ptr<const Weather> weather;
    std::shared_ptr<const QImage> image; ///< RGBA8888, sRGB.
    QString variant;     ///< Which of the file's luminaires is meant, where it has several; empty for the first.
    QStringList beside;  ///< The absolute paths of the side files that were read from the disk.
    QStringList outside; ///< Those of its paths that neither came with the project nor were chosen by this user.

    bool isSet() const { return !path.isEmpty(); }
    bool isMissing() const { return isSet() && !model && !photometry && !drawing && !panorama && !weather && !image; }
    bool operator==(const FileLink&) const = default;
};

} // namespace lampwright
