/**
 * The JDK 22 signatures that the FFM linker uses, without bodies. JDK 17 compiles against them; at run time the JDK's
 * own package takes their place. Each descriptor must match the real one, which the test run on JDK 25 proves.
 */
@NullMarked
package java.lang.foreign;

import org.jspecify.annotations.NullMarked;
