package io.github.jcudacompat.generator.model;

import java.util.List;

/** Everything that one module's tables declare. */
public record Tables(
        List<ConstantGroup> constants,
        List<Handle> handles,
        List<Struct> structs,
        List<Library> libraries,
        List<FacadeEnum> enums) {}
