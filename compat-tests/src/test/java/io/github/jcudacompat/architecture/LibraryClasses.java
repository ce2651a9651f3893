package io.github.jcudacompat.architecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;

/** The classes of our jars, without those of the sibling libraries that share their packages' root. */
public final class LibraryClasses {
    public static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/org/jcuda/"))
            .importPackages("jcuda");

    private LibraryClasses() {}
}
