package io.github.jcudacompat.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.github.jcudacompat.support.LibraryClasses;
import jcuda.NativePointerObject;
import org.junit.jupiter.api.Test;

/** Calls go down only. {@code docs/architecture.md} draws the layers. */
class LayersTest {
    private static final JavaClasses LIBRARY = LibraryClasses.ALL;

    @Test
    void internalLayersCallOnlyThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("legacy support")
                .definedBy("..internal.legacy")
                .layer("facade")
                .definedBy("..internal.facade")
                .layer("marshal")
                .definedBy("..internal.marshal")
                .layer("lifetime")
                .definedBy("..internal.lifetime")
                .layer("staging")
                .definedBy("..internal.staging")
                .layer("backend")
                .definedBy("..internal.backend")
                .layer("nvidia")
                .definedBy("..internal.nvidia")
                .layer("api")
                .definedBy("..internal.api")
                .layer("discovery")
                .definedBy("..internal.discovery")
                .layer("link")
                .definedBy("..internal.link..")
                .whereLayer("legacy support")
                .mayOnlyAccessLayers("marshal", "backend")
                .whereLayer("facade")
                .mayOnlyAccessLayers("marshal", "lifetime", "backend", "api", "link")
                .whereLayer("marshal")
                .mayOnlyAccessLayers("lifetime", "staging", "backend", "api", "link")
                .whereLayer("lifetime")
                .mayOnlyAccessLayers("backend", "api", "link")
                .whereLayer("staging")
                .mayOnlyAccessLayers("lifetime", "backend", "api", "link")
                .whereLayer("backend")
                .mayOnlyAccessLayers("nvidia", "api", "link")
                .whereLayer("nvidia")
                .mayOnlyAccessLayers("api", "discovery", "link")
                .whereLayer("discovery")
                .mayOnlyAccessLayers("link")
                .whereLayer("api")
                .mayNotAccessAnyLayer()
                .whereLayer("link")
                .mayNotAccessAnyLayer()
                .check(LIBRARY);
    }

    @Test
    void cpuBackEndIsKnownToNothingAboveItAndHasNoCycles() {
        noClasses()
                .that()
                .resideOutsideOfPackage("jcuda.compat.cpu..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jcuda.compat.cpu..")
                .check(LIBRARY);
        slices().matching("jcuda.compat.cpu.internal.(*)")
                .should()
                .beFreeOfCycles()
                .check(LIBRARY);
    }

    @Test
    void neitherTheFacadeNorAnythingInternalCallsTheLegacyEntryClasses() {
        noClasses()
                .that()
                .resideInAPackage("jcuda.compat..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(JCuda|JCudaDriver|JNvrtc|JNvPTXCompiler|JCublas|JCublas2)")
                .check(LIBRARY);
    }

    @Test
    void legacyClassesReachCudaOnlyThroughTheInterfaces() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..internal..")
                .should()
                .dependOnClassesThat(resideInAnyPackage("..nvidia", "..discovery", "..ffm", "..link.jna"))
                .check(LIBRARY);
    }

    @Test
    void pointersAndHandlesEndAtTheMarshalling() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..lifetime", "..staging", "..backend", "..nvidia", "..api", "..discovery", "..link..")
                .should()
                .dependOnClassesThat()
                .areAssignableTo(NativePointerObject.class)
                .check(LIBRARY);
        methods()
                .that()
                .areDeclaredInClassesThat()
                .haveNameMatching(".*\\.api\\.\\w+Api")
                .should()
                .haveRawParameterTypes(DescribedPredicate.describe(
                        "primitives", types -> types.stream().allMatch(type -> type.isPrimitive())))
                .check(LIBRARY);
    }

    @Test
    void eachLinkersTypesStayInItsPackage() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..link.ffm")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.lang.foreign..")
                .check(LIBRARY);
        noClasses()
                .that()
                .resideOutsideOfPackage("..link.jna")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.sun.jna..")
                .check(LIBRARY);
    }

    @Test
    void conformanceSuiteUsesTheLegacyApiAlone() {
        noClasses()
                .should()
                .dependOnClassesThat(resideInAnyPackage("jcuda.compat..", "..support", "..generator.."))
                .check(new ClassFileImporter().importPackages("io.github.jcudacompat.conformance"));
    }
}
