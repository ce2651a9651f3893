package io.github.jcudacompat.generator.model;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.OptionalInt;

/**
 * An enum of the facade, whose constants stand for those of a legacy class.
 *
 * @param flags whether its constants are bits to combine
 * @param mask the bits that it takes up, if it is a field that shares a number with flags
 */
public record FacadeEnum(
        ClassName type,
        String doc,
        ClassName legacy,
        boolean flags,
        OptionalInt mask,
        boolean deprecated,
        List<Member> members) {

    /** One constant, and the legacy one that it stands for. */
    public record Member(String name, ConstantGroup.Constant legacy) {}
}
