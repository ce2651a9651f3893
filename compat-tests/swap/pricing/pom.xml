<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.example</groupId>
    <artifactId>swap</artifactId>
    <version>1</version>
  </parent>

  <!-- Two releases of JCuda, through another module and through a library. Its shaded jar is run. -->
  <artifactId>pricing</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.example</groupId>
      <artifactId>vectors</artifactId>
      <version>1</version>
    </dependency>
    <dependency>
      <groupId>net.finmath</groupId>
      <artifactId>finmath-lib-cuda-extensions</artifactId>
      <version>4.1.7</version>
    </dependency>
    <dependency>
      <groupId>io.github.jcudacompat</groupId>
      <artifactId>jcuda-compat-cpu</artifactId>
      <version>${compat.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
