package io.github.jcudacompat.maven;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.StringReader;
import java.util.List;
import org.apache.maven.model.Plugin;
import org.codehaus.plexus.util.xml.Xpp3DomBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code scripts/check-swap} tries the swap itself, in Maven. */
class ConfigurationTest {
    @Test
    void nativesGoWithTheirArtifact() throws Exception {
        Plugin plugin = plugin("<replace><jtoy>jcuda-compat-toy</jtoy></replace><add/>");

        assertEquals(List.of("jtoy", "jtoy-natives"), Configuration.of(plugin).removed());
    }

    @ParameterizedTest
    @CsvSource({
        "'', nothing to <replace>",
        "<replace>jcuda</replace>, <replace> has text",
        "<replace><jcuda/></replace>, <jcuda> must name an artifact",
        "<add><artifact>org.example:other:1</artifact></add>, <artifact> must name an artifact",
        "<remove/>, <remove> is neither"
    })
    void mistakeIsNamed(String settings, String cause) throws Exception {
        Plugin plugin = plugin(settings);

        Exception refusal = assertThrows(IllegalArgumentException.class, () -> Configuration.of(plugin));

        assertTrue(refusal.getMessage().contains(cause), refusal.getMessage());
    }

    private static Plugin plugin(String settings) throws Exception {
        Plugin plugin = new Plugin();
        plugin.setVersion("1");
        plugin.setConfiguration(
                Xpp3DomBuilder.build(new StringReader("<configuration>" + settings + "</configuration>")));
        return plugin;
    }
}
