package jcuda.compat.cpu.internal.dispatch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a static method the body of some C functions. It has their parameters, after at most one that the {@link
 * Dispatcher} supplies. It succeeds by returning and fails by throwing a {@link StatusException}.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Implements {
    /**
     * Their names without {@code _v2} and {@code _64}, unless a form has other parameters than its namesake. Braces
     * give a family, as in the tables.
     */
    String[] value();

    /** Whether they may be called before {@code cuInit}, and from a host function. */
    boolean anytime() default false;
}
