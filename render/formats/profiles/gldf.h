#pragma once

#include "render/formats/profiles/assembly.h"
#include "render/formats/profiles/table.h"
#include "render/formats/profiles/xml.h"
#include "render/formats/zip.h"

#include <QHash>

namespace lampwright {

/// One GLDF product: a product.xml, and the files that it names. Everything here throws Error.
class Gldf {
public:
    /// `path` is that of product.xml in `zip`, which must outlive this. `elements` is as for parseXml().
    Gldf(Zip& zip, const QString& path, qint64& elements);
    Gldf(const Gldf&) = delete;
    Gldf& operator=(const Gldf&) = delete;

    /// Every variant, once for each choice of its interchangeable lamps. They need not differ.
    const QStringList& names() const { return m_names; }

    Photometry read(qsizetype index);

    /// The paths in the zip of the photometry and the model that read() needs, as far as they are there.
    QStringList filesOf(qsizetype index);

    /// product.xml without its pictures and descriptions.
    QByteArray plainText() const { return m_root.written(); }

private:
    /// An <Emitter> at one place of a variant.
    struct Use {
        const XmlElement* emitter;
        QString object; ///< Its name in the model.
    };

    struct Build {
        const XmlElement* variant;
        const XmlElement* geometry;
        std::vector<Use> uses;
    };

    /// Which mode each emitter is in, as a number with a digit for each.
    struct Choice {
        size_t build;
        size_t modes;
    };

    using Tables = std::map<const XmlElement*, std::shared_ptr<const ProfileTable>>;

    const XmlElement& definition(const char* list, const QString& id) const;
    const XmlElement& linked(const XmlElement& owner, const char* list, std::initializer_list<const char*> keys) const;
    const XmlElement& sourceOf(const XmlElement& mode) const;
    Build buildOf(const XmlElement& variant) const;
    void addChoices(const XmlElement& variant);
    std::vector<const XmlElement*> modesOf(const Choice& choice) const;
    QString nameOf(const XmlElement& mode) const;

    QString pathOf(const XmlElement& file, const QString& folder) const;
    const XmlElement& fileOf(const XmlElement& emitter) const;
    QString structureOf(const XmlElement& geometry);
    std::vector<const XmlElement*> channelsOf(const XmlElement& mode) const;
    std::shared_ptr<const ProfileTable> tableOf(const XmlElement& emitter, Tables& tables);
    std::vector<Outlet> outletsOf(const XmlElement& mode, Tables& tables, QStringList& gaps);

    Zip& m_zip;
    QString m_folder;
    XmlElement m_root;
    QHash<std::pair<QString, QString>, const XmlElement*> m_definitions; ///< By list and id.
    std::vector<Build> m_builds;
    std::vector<Choice> m_choices;
    QStringList m_names;
};

} // namespace lampwright
