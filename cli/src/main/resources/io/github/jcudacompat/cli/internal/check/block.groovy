allprojects {
    def successors = [
        '%replaced%': '%successor%',
    ]
    def os = System.getProperty('os.name').startsWith('Windows') ? 'windows' : 'linux'
    def platform = os + '-' + System.getProperty('os.arch').replace('amd64', 'x86_64')
    // Builds and libraries often ask for JCuda without its dependencies, but the successors need theirs.
    dependencies.components.all { library ->
        library.allVariants { variant ->
            variant.withDependencies { declared ->
                declared.findAll { it.group == 'org.jcuda' }.findResults { successors[it.name] }
                    .each { declared.add("io.github.jcudacompat:$it:${project.version}".toString()) }
            }
        }
    }
    configurations.configureEach {
        withDependencies { declared ->
            declared.withType(ModuleDependency).findAll { it.group == 'org.jcuda' && successors[it.name] }
                .each { it.transitive = true }
        }
        if (canBeResolved) resolutionStrategy.eachDependency { details ->
            if (details.requested.group == 'org.jcuda') {
                def successor = successors[details.requested.name - '-natives']
                if (successor) details.useTarget("io.github.jcudacompat:$successor:${project.version}")
                details.artifactSelection { jars ->
                    // JCuda's POMs name the platform of their natives by properties that Gradle cannot expand.
                    def unexpanded = jars.requestedSelectors.any { it.classifier?.contains('jcuda.os') }
                    if (successor) jars.withoutArtifactSelectors()
                    else if (unexpanded) jars.selectArtifact('jar', 'jar', platform)
                }
            }
        }
    }
?    plugins.withId('java') {
        dependencies.add('implementation', 'io.github.jcudacompat:%added%:${project.version}')
?    }
    afterEvaluate {
        if (!repositories.empty) repositories.mavenLocal { content { includeGroup('io.github.jcudacompat') } }
    }
}
