#include "evolve/family.h"

static size_t member_bytes(const Family *family, int member) {
  (void)member;
  return family->design->type->model_bytes(family->design);
}

static bool compile_member(const Family *family, int member, Model *model, Buffer *scratch) {
  const GenomeFamily *genomes = (const GenomeFamily *)family;
  size_t length = (size_t)family->design->type->parameter_count(family->design);
  if (genomes->cloud) {
    double *genes = buffer_recycle(scratch, length * sizeof *genes);
    if (!genes) return false;
    cloud_member(genomes->cloud, member, genes);
    model_compile(model, family->design, genes);
  } else {
    model_compile(model, family->design, genomes->genes + (size_t)member * length);
  }
  return true;
}

static Family family_of(const Design *design, int count) {
  return (Family){.design = design,
                  .count = count,
                  .on_demand = count > 1,
                  .bytes = member_bytes,
                  .compile = compile_member};
}

GenomeFamily family_of_list(const Design *design, const double *genes, int count) {
  return (GenomeFamily){.family = family_of(design, count), .genes = genes};
}

GenomeFamily family_of_cloud(const Design *design, const Cloud *cloud) {
  return (GenomeFamily){.family = family_of(design, cloud_members(cloud)), .cloud = cloud};
}
