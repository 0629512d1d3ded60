// class-validator works out a class's checks anew for each object, which costs a fifteenth of an append.
import type { Type } from '@nestjs/common';
import { getMetadataStorage, ValidationTypes } from 'class-validator';

type Check = (value: unknown, input: object) => boolean;

const checksByDto = new Map<Type, Map<string, Check[]>>();

/** True if every field that is set passes its checks. If not, `validateSync` has the last word, and says why. */
export function passesChecks(input: object): boolean {
  const dto = input.constructor as Type;
  const checks = checksByDto.get(dto) ?? checksOf(dto);
  checksByDto.set(dto, checks);
  return Object.entries(input).every(
    ([field, value]) => value == null || (checks.get(field) ?? []).every((check) => check(value, input)),
  );
}

function checksOf(dto: Type): Map<string, Check[]> {
  const storage = getMetadataStorage();
  const checks = new Map<string, Check[]>();
  for (const rule of storage.getTargetValidationMetadatas(dto, '', false, false)) {
    const { propertyName: property, constraints } = rule;
    const own = storage.getTargetValidatorConstraints(rule.constraintCls).map(({ instance }): Check => {
      return (value, object) =>
        instance.validate(value, { targetName: dto.name, property, object, value, constraints }) === true;
    });
    if (rule.type === ValidationTypes.NESTED_VALIDATION) own.push((value) => passesChecks(value as object));
    checks.set(property, [...(checks.get(property) ?? []), ...own]);
  }
  return checks;
}
