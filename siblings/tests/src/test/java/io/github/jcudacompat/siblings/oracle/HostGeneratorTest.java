package io.github.jcudacompat.siblings.oracle;

import io.github.jcudacompat.kit.Project;
import io.github.jcudacompat.siblings.differential.RandomScripts;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The CPU back end gives the numbers of NVIDIA's generators on the host, which need no GPU. */
class HostGeneratorTest {
    @ParameterizedTest
    @ValueSource(ints = {101, 121, 161, 201, 203})
    void sameNumbers(int type) {
        System.setProperty("jcuda.home", Project.cuda("13.0").toString());

        RandomScripts.compare(type, false);
    }
}
