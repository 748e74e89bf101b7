#include "render/formats/ifc/read.h"

#include "render/formats/files.h"
#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/interior.h"
#include "render/formats/ifc/palette.h"
#include "render/formats/ifc/project.h"
#include "render/formats/ifc/spaces.h"
#include "render/formats/zip.h"
#include "render/scene/limits.h"
#include "render/scene/words.h"

#include <tbb/parallel_for.h>

namespace lampwright::ifc {
namespace {

constexpr qint64 stepsForAnyFile = 500'000'000;
constexpr qint64 stepsForEachByte = 2'000;

struct Element {
    Node node;
    QString name;
    std::vector<Piece> pieces;
    std::vector<size_t> jobs; ///< For each piece.
    std::vector<Node> openings;
    Coat coat;
    QString problem;
};

struct Opening {
    Node node;
    std::vector<Cutter> cutters;
    QString problem;
};

/// A piece to be built, for one element or for all that use it as it is.
struct Job {
    const Element* element;
    const Piece* piece;
    BuiltPiece built;
};

/// The elements' own names. Those that share one are told apart by their GUIDs, which outlast a new export.
void nameElements(std::vector<Element>& elements)
{
    QHash<QString, int> uses;
    for (const Element& element : elements)
        ++uses[element.name];
    UniqueNames names;
    for (Element& element : elements) {
        const bool isShared = uses.value(element.name) > 1;
        element.name = names.take(isShared ? element.name + " (" + element.node[0].text() + ')' : element.name);
    }
}

QString statedName(const Node& product)
{
    QStringList words{product[2].text()};
    if (product.is("IFCSPACE"))
        words << product[7].text();
    words.removeAll(QString());
    words.removeDuplicates();
    const QString kind = enclosureKindOf(product);
    return !words.isEmpty()  ? words.join(' ')
           : !kind.isEmpty() ? kind
                             : capitalised(product.typeText().mid(3).toLower());
}

class Builder {
public:
    Builder(const Relations& relations, const dmat4& toModel, Allowance& allowance)
        : m_relations(relations), m_toModel(toModel), m_allowance(allowance)
    {
    }

    ModelFile build(const Progress& progress, std::vector<Gap> gaps)
    {
        m_model.gaps = std::move(gaps);
        findElements(progress.stage(0, 0.1));
        buildOpenings(progress.stage(0.1, 0.15));
        buildPieces(progress.stage(0.15, 0.9));
        placeParts(progress.stage(0.9, 0.97));
        findSpaces(progress.stage(0.97, 1));

        const QStringList failures = m_failures.sentences();
        if (m_model.parts.empty() && m_model.spaces.empty())
            throw Error(failures.isEmpty() ? "it holds no element with a shape"
                                           : "nothing in it can be built. " + failures[0]);
        for (const QString& sentence : failures)
            m_model.gaps.push_back({sentence});
        std::ranges::copy(m_palette.gaps(), std::back_inserter(m_model.gaps));
        m_model.north = trueNorthOf(m_relations.project());
        return {.model = std::make_shared<const Model>(std::move(m_model)),
                .notes = m_notes.sentences() + m_palette.notes()};
    }

private:
    /// In parallel, each as a Task.
    template <typename Item, typename Work>
    void forEach(std::vector<Item>& items, const Progress& progress, const Work& work)
    {
        std::atomic<size_t> done = 0;
        tbb::parallel_for(size_t(0), items.size(), [&](size_t i) {
            const Task task(m_allowance);
            work(items[i]);
            progress.report(double(++done) / double(items.size()));
        });
        progress.report(1);
    }

    void findElements(const Progress& progress)
    {
        for (const Node& product : m_relations.products())
            if (!isVirtual(product, m_relations))
                m_elements.push_back({product});
        std::atomic<qint64> pieces = 0;
        forEach(m_elements, progress, [&](Element& element) {
            try {
                element.name = statedName(element.node);
                element.pieces = piecesOf(element.node, m_relations);
                if (!element.pieces.empty()) {
                    element.coat = coatOf(element.node, element.pieces, m_relations);
                    element.openings = m_relations.openingsOf(element.node);
                } else if (needsBody(element.node) && !m_relations.hasParts(element.node)) {
                    element.problem = "the file gives it no body";
                }
            } catch (const Error& error) {
                element.pieces.clear();
                element.problem = error.message();
            }
            checkLimit(pieces += std::ssize(element.pieces), limits::parts, "parts");
        });
        nameElements(m_elements);
    }

    void buildOpenings(const Progress& progress)
    {
        for (const Element& element : m_elements)
            for (const Node& opening : element.openings)
                if (m_openingIndices.try_emplace(opening.id(), m_openings.size()).second)
                    m_openings.push_back({opening});
        forEach(m_openings, progress, [&](Opening& opening) {
            try {
                if (isAlreadyCut(opening.node))
                    return;
                for (Shape& shape : worldShapesOf(opening.node, m_relations)) {
                    const Interior interior(shape);
                    if (interior.isSolid())
                        opening.cutters.push_back({shape, interior.bounds()});
                    else
                        opening.problem = "it is not a closed solid";
                }
            } catch (const Error& error) {
                opening.problem = error.message();
            }
        });
    }

    const Opening& built(const Node& opening) const { return m_openings[m_openingIndices.at(opening.id())]; }

    void buildPieces(const Progress& progress)
    {
        std::map<std::pair<quint64, bool>, size_t> shared;
        for (Element& element : m_elements) {
            for (const Piece& piece : element.pieces) {
                size_t job = m_jobs.size();
                if (element.openings.empty() && element.coat.backwards == dvec3(0) && piece.representation != 0)
                    job = shared.try_emplace({piece.representation, isWindow(element.node)}, job).first->second;
                if (job == m_jobs.size())
                    m_jobs.push_back({&element, &piece});
                element.jobs.push_back(job);
            }
        }
        std::atomic<qint64> triangles = 0;
        forEach(m_jobs, progress, [&](Job& job) {
            std::vector<const Cutter*> cutters;
            for (const Node& opening : job.element->openings)
                for (const Cutter& cutter : built(opening).cutters)
                    cutters.push_back(&cutter);
            job.built = buildPiece(*job.piece, cutters, job.element->coat, isWindow(job.element->node), m_relations);
            for (const Patch& patch : job.built.patches)
                checkLimit(triangles += std::ssize(patch.mesh->triangles), limits::triangles, "triangles");
        });
    }

    void reportFailures(const Element& element)
    {
        // What lies within concrete, or is as small as a bolt, changes no reading.
        const std::string_view type = element.node.type();
        const bool isUnseen =
            type.starts_with("IFCREINFORCING") || type.starts_with("IFCTENDON") || type.ends_with("FASTENER");
        const auto report = [&](const QString& what, const QString& cause) {
            if (!cause.isEmpty())
                (isUnseen ? m_notes : m_failures).add(what + ": " + QString(cause).remove('%') + '.', element.name);
        };
        report("Nothing is built of %1", element.problem);
        for (const Node& opening : element.openings)
            report("An opening is not cut in %1", built(opening).problem);
        for (const size_t job : element.jobs) {
            const BuiltPiece& piece = m_jobs[job].built;
            const bool isAll = element.jobs.size() == 1 && piece.patches.empty();
            spend(1000 * piece.unbuilt.size());
            for (const QString& cause : piece.unbuilt)
                report(isAll ? "Nothing is built of %1" : "A part is left out of %1", cause);
        }
        if (element.node.is("IFCLIGHTFIXTURE"))
            m_notes.add("Light fixtures come in as shapes that give no light: %1.", element.name);
    }

    void placeParts(const Progress& progress)
    {
        qint64 triangles = 0;
        for (const Element& element : m_elements) {
            progress.report(double(&element - m_elements.data()) / double(m_elements.size()));
            const Task task(m_allowance);
            reportFailures(element);
            std::vector<PlacedPatch> patches;
            for (size_t i = 0; i < element.pieces.size(); ++i) {
                for (const Patch& patch : m_jobs[element.jobs[i]].built.patches) {
                    patches.push_back({&patch, &element.pieces[i]});
                    checkLimit(triangles += std::ssize(patch.mesh->triangles), limits::triangles, "triangles");
                }
                checkLimit(std::ssize(m_model.parts) + std::ssize(patches), limits::parts, "parts");
            }
            if (patches.empty())
                continue;
            for (Part& part : m_palette.dress(element.node, element.name, element.coat, patches,
                                              m_relations.transmittanceOf(element.node))) {
                part.transform = m_toModel * part.transform;
                m_model.parts.push_back(std::move(part));
            }
        }
    }

    void findSpaces(const Progress& progress)
    {
        struct Found {
            Node node;
            Space space;
            QString problem;
        };
        std::vector<Found> found;
        for (const Node& product : m_relations.products())
            if (product.is("IFCSPACE"))
                found.push_back({product});
        forEach(found, progress, [&](Found& one) {
            try {
                one.space = spaceOf(one.node, m_toModel, m_relations);
            } catch (const Error& error) {
                one.problem = error.message();
            }
        });
        UniqueNames names;
        for (auto& [node, space, problem] : found) {
            space.name = names.take(statedName(node));
            if (problem.isEmpty())
                m_model.spaces.push_back(std::move(space));
            else
                m_notes.add("No room is made of the space %1: " + problem.remove('%') + '.', space.name);
        }
    }

    const Relations& m_relations;
    dmat4 m_toModel;
    Allowance& m_allowance;
    std::vector<Element> m_elements;
    std::vector<Opening> m_openings;
    std::unordered_map<quint64, size_t> m_openingIndices;
    std::vector<Job> m_jobs;
    Palette m_palette;
    Findings m_failures;
    Findings m_notes;
    Model m_model;
};

QByteArray unzippedBuilding(const QByteArray& bytes, const Progress& progress)
{
    Zip zip(bytes);
    QStringList names = zip.names();
    names.removeIf([](const QString& name) { return suffixOf(name) != "ifc"; });
    if (names.size() != 1)
        throw Error("it must hold one .ifc file, but holds " + zip.summary());
    return zip.read(names[0], limits::modelBytes, progress);
}

ModelFile readPlain(const QByteArray& bytes, const Progress& progress)
{
    const bool isWide = bytes.first(std::min<qsizetype>(bytes.size(), 4)).contains('\0');
    StepFile file(isWide ? asUtf8(bytes) : bytes, progress.stage(0, 0.2));
    if (!file.schema().isEmpty() && !file.schema().startsWith("IFC"))
        throw Error(QString("it is a STEP file of the schema %1, and not IFC").arg(file.schema()));

    Allowance allowance{stepsForAnyFile + stepsForEachByte * bytes.size(), progress.stop};
    const Relations relations(file, allowance, progress.stage(0.2, 0.3));
    std::vector<Gap> gaps;
    if (!within("its units", [&] { return readUnits(file, relations.project()); }))
        gaps.push_back({"The file states no unit of length. It is taken as metres."});
    if (relations.brokenCount() > 0)
        gaps.push_back({QString("The file has %1 that cannot be followed, so openings or colours may be missing.")
                            .arg(counted(relations.brokenCount(), "damaged link"))});
    const dmat4 toModel = within("its world's axes", [&] { return frameOfModel(relations.project()); });
    return Builder(relations, toModel, allowance).build(progress.stage(0.3, 1), std::move(gaps));
}

} // namespace

ModelFile read(const QByteArray& bytes, const Progress& progress)
{
    try {
        return isZip(bytes) ? readPlain(unzippedBuilding(bytes, progress.stage(0, 0.2)), progress.stage(0.2, 1))
                            : readPlain(bytes, progress);
    } catch (const Exhausted&) {
        throw Error("its shapes are too intricate for a file of its size");
    }
}

} // namespace lampwright::ifc
